// Numbers each different string of bytes, in the order that they are first seen.
#pragma once
#include "engines/native/runtime/memory.hpp"

namespace puzzle {

INLINE Bits mix(Bits bits) {
    bits *= 0x9E3779B97F4A7C15ULL;
    return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL;
}

INLINE Bits load_word(const Byte* at) {
    Bits word;
    __builtin_memcpy(&word, at, sizeof word);
    return word;
}

// An open-addressed table of numbers. A slot holds the upper half of a hash, and a number plus one.
struct Slots {
    Vector<Bits> slots;
    int shift = 0;

    void reset(int bits) {
        slots.zeros(1LL << bits);
        shift = 64 - bits;
    }

    // Unless it is inlined by force, g++ finds that it has no effect, and drops the calls.
    INLINE void prefetch(Bits hash) const { __builtin_prefetch(&slots[static_cast<Int>(hash >> shift)]); }

    // The slot whose number `is_it`, or else the empty one where that number belongs.
    template <class Test> INLINE Bits& find(Bits hash, Test is_it) const {
        for (Int at = static_cast<Int>(hash >> shift);; at = (at + 1) & (slots.size - 1)) {
            Bits& slot = slots[at];
            if (!slot || ((slot ^ hash) >> 32 == 0 && is_it(number_in(slot)))) return slot;
        }
    }

    static Int number_in(Bits slot) { return static_cast<Int>(slot & 0xFFFFFFFF) - 1; }
    static Bits slot_for(Bits hash, Int number) { return (hash & ~0xFFFFFFFFULL) | (number + 1); }

    // Makes sure of room for one more than `count` numbers.
    INLINE void allow(Int count) {
        if (__builtin_expect(3 * count >= 2 * slots.size, 0)) grow();
    }

    RARE void grow() {
        if (slots.size >= 1LL << 32) stop(Status::out_of_memory);
        Bits* old = slots.items;
        const Int old_size = old ? slots.size : 0;
        slots.items = nullptr;
        reset(old ? 65 - shift : 6);
        for (Int at = 0; at < old_size; at++)
            if (old[at]) find(old[at], [](Int) { return false; }) = old[at];
        discard(old);
    }
};

struct Pool {
    static constexpr Int slack = 16;  // so that whole words can be read at the end
    Vector<Byte> data;
    Vector<Int> ends;
    Slots table;

    Int size() const { return ends.size; }
    Int bytes() const { return data.bytes() + ends.bytes() + table.slots.bytes(); }
    Int start(Int number) const { return number ? ends[number - 1] : 0; }
    const Byte* at(Int number) const { return data.items + start(number); }

    // The string's slot, which is empty if the string is new.
    INLINE Bits& slot_of(const void* string, Int length, Bits& hash) const {
        const Byte* first = static_cast<const Byte*>(string);
        Bits tail = 0;
        hash = length;
        Int done = 0;
        for (; done + 8 <= length; done += 8) hash = (hash << 29 | hash >> 35) + mix(load_word(first + done) + done);
        for (; done < length; done++) tail = tail << 8 | first[done];
        hash = mix(hash + tail);
        return table.find(hash, [&](Int number) {
            return ends[number] - start(number) == length && (!length || !__builtin_memcmp(at(number), first, length));
        });
    }

    // The string's number, or -1. The pool must not be empty.
    Int find(const void* string, Int length) const {
        Bits hash;
        return Slots::number_in(slot_of(string, length, hash));
    }

    [[gnu::noinline]] Int number_of(const void* string, Int length) {
        table.allow(size());
        Bits hash;
        Bits& slot = slot_of(string, length, hash);
        if (!slot) {
            Byte* copy = &data.extend(length + slack);
            data.size -= slack;
            if (length) __builtin_memcpy(copy, string, length);
            slot = Slots::slot_for(hash, size());
            ends.push(data.size);
        }
        return Slots::number_in(slot);
    }
};

}  // namespace puzzle
