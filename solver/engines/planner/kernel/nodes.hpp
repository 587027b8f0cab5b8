// The states that a search has seen, each with its parent and its cost.
#pragma once
#include "engines/planner/kernel/basics.hpp"

namespace planning {

constexpr Index no_node = ~Index{0};

struct Note {
    Index parent;
    Index cost : 31, is_closed : 1;
};

// A slot has 32 bits of a state's hash above its node plus one, so the table grows without a look at the states.
struct Nodes {
    Vector<Bits> records;  // a state's words, then its note
    Bits* slots;
    Int words, count, slot_bits;

    Bits* state(Int node) const { return &records[node * (words + 1)]; }
    Note& note(Int node) const { return *reinterpret_cast<Note*>(state(node) + words); }

    Bits hash(const Bits* wanted) const {
        Bits mixed = 0;
        for (Int word = 0; word < words; word++) {
            mixed = (mixed ^ wanted[word]) * 0x9E3779B97F4A7C15;
            mixed ^= mixed >> 32;
        }
        return mixed * 0xBF58476D1CE4E5B9 >> 32 << 32;
    }

    Bits home(Bits hashed) const { return hashed >> (64 - slot_bits); }
    void fetch_slot(Bits hashed) const { __builtin_prefetch(slots + home(hashed)); }

    void fetch_record(Bits hashed) const {
        if (const Bits slot = slots[home(hashed)]; (slot ^ hashed) >> 32 == 0 && slot)
            __builtin_prefetch(state(static_cast<Index>(slot) - 1));
    }

    [[gnu::always_inline]] Bits& slot_of(const Bits* wanted, Bits hashed) const {
        for (Bits at = home(hashed);; at = (at + 1) & ((Bits{1} << slot_bits) - 1)) {
            if (!slots[at]) return slots[at];
            if ((slots[at] ^ hashed) >> 32) continue;
            const Bits* known = state(static_cast<Index>(slots[at]) - 1);
            Bits differences = 0;
            for (Int word = 0; word < words; word++) differences |= known[word] ^ wanted[word];
            if (!differences) return slots[at];
        }
    }

    Index find(const Bits* wanted, Bits hashed) const { return static_cast<Index>(slot_of(wanted, hashed)) - 1; }

    // A new node is numbered `count`, and has no note yet. There must be room for it.
    [[gnu::always_inline]] Index add(const Bits* wanted, Bits hashed) {
        Bits& slot = slot_of(wanted, hashed);
        if (!slot) {
            for (Int word = 0; word < words; word++) records[records.size + word] = wanted[word];
            records.size += words + 1;
            slot = hashed | ++count;
        }
        return static_cast<Index>(slot) - 1;
    }

    bool reserve(Int more, Int& room) {
        while (!slots || 8 * (count + more) > Int{5} << slot_bits)
            if (!grow(room)) return false;
        const Int capacity = records.capacity;
        if (!records.reserve(more * (words + 1), room)) return false;
        if (capacity != records.capacity) prefer_huge_pages(records.items, 8 * records.capacity);
        return true;
    }

    [[gnu::noinline]] bool grow(Int& room) {
        const Int old_count = slots ? Int{1} << slot_bits : 0, bits = slots ? slot_bits + 1 : 12;
        if (bits > 32 || Int{8} << bits > room) return false;
        auto* made = static_cast<Bits*>(__builtin_calloc(Size{1} << bits, 8));
        if (!made) return false;
        prefer_huge_pages(made, Int{8} << bits);
        slot_bits = bits;
        for (Int old = 0; old < old_count; old++) {
            if (!slots[old]) continue;
            Bits at = home(slots[old]);
            while (made[at]) at = (at + 1) & ((Bits{1} << bits) - 1);
            made[at] = slots[old];
        }
        __builtin_free(slots);
        slots = made;
        room -= (Int{8} << bits) - 8 * old_count;
        return true;
    }

    void clear() {
        records.clear();
        __builtin_free(slots);
    }
};

}  // namespace planning
