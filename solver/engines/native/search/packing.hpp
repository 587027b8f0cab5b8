// Packs a value into 64 bits or fewer, by a layout that is learnt from the values that a search has met.
//
// A number takes the bits that its range has needed so far. Parts that fit are put side by side, and those that do
// not are interned in a pool. A value outside the layout is a misfit: `admit` it, `settle`, and pack everything anew.
#pragma once
#include "engines/native/runtime/dice.hpp"

namespace puzzle {

INLINE Bits mask_of(int bits) { return static_cast<unsigned>(bits) < 64 ? (1ULL << bits) - 1 : ~0ULL; }

// Bits that a value needs and its layout lacks gather in `misfit`.
struct Code {
    Bits bits, misfit;

    INLINE Bits noted_in(Bits& others) const { return others |= misfit, bits; }
};

struct Packing {
    Pool pool;
    int pool_bits = 12;
    bool is_loose = false;  // equal values may have different codes, as `true` and 1 do

    Code intern(const void* data, Int size) {
        const Bits number = pool.number_of(data, size);
        return {number, number >> pool_bits};
    }
};

struct BitWriter {
    Bits* words;
    Int size = 0;

    explicit BitWriter(Int most_bits) : words(make<Bits>(most_bits / 64 + 2)) { words[0] = 0; }

    INLINE void put(Bits code, int bits) {
        const int used = static_cast<int>(size & 63);
        words[size >> 6] |= code << used;
        if (used + bits >= 64) words[(size >> 6) + 1] = code >> 1 >> (63 - used);
        size += bits;
    }

    Code interned(Packing& packing, Bits misfit) const {
        return misfit ? Code{0, 1} : packing.intern(words, (size + 7) / 8);
    }
};

struct BitReader {
    const Byte* start;
    Int at = 0;

    BitReader(const Packing& packing, Bits number) : start(packing.pool.at(static_cast<Int>(number))) {}

    INLINE Bits get(int bits, Bits mask) {
        Bits code = load_word(start + (at >> 3)) >> (at & 7);
        if (bits > 56) code |= load_word(start + (at >> 3) + 8) << 1 << (63 - (at & 7));
        at += bits;
        return code & mask;
    }
};

struct Width {
    int bits = 0;
    Bits mask = 0;

    void set_width(Int wanted) { mask = mask_of(bits = static_cast<int>(wanted)); }
};

template <class T, Kind = kind_of<T>> struct Codec;

template <> struct Codec<Int> : Width {
    Int base = 0;
    bool is_used = false;

    INLINE Bits encode(Int value, Packing&, Bits& misfit) const {
        const Bits code = static_cast<Bits>(value) - base;
        misfit |= code & ~mask;
        return code;
    }
    INLINE Int decode(Bits code, const Packing&) const { return static_cast<Int>(code + base); }
    void settle(Packing&) {}

    // Each widening at least doubles the range.
    RARE void admit(Int value) {
        constexpr Int vast = 1LL << 60;
        if (!is_used) base = value;
        is_used = true;
        if (static_cast<Bits>(value) - base <= mask) return;
        if (bits > 59 || magnitude(value) > vast || magnitude(base) > vast) return set_width(64);
        const Int top = greatest(value, base + static_cast<Int>(mask)), low = least(value, base);
        const Int floor = low >= 0 && low <= top - low + 16 ? 0 : low;
        set_width(width_of(top - floor));
        base = value < base && floor != 0 ? top - static_cast<Int>(mask) : floor;
    }
};

// Letters are numbered as they are met, unless some are beyond Latin-1.
template <> struct Codec<Char> : Width {
    unsigned short numbers[256] = {};  // plus one
    Byte codes[256] = {};
    int count = 0;
    bool is_wide = false;

    INLINE Bits encode(Char letter, Packing&, Bits& misfit) const {
        if (sizeof(Letter) > 1 && is_wide) return letter.code;
        const Bits code = (letter.code >> 8 ? 0 : numbers[letter.code]) - 1ULL;
        misfit |= code & ~mask;
        return code;
    }
    INLINE Char decode(Bits code, const Packing&) const {
        return {static_cast<Letter>(sizeof(Letter) > 1 && is_wide ? code : codes[code])};
    }
    void settle(Packing&) { set_width(is_wide ? 21 : width_of(greatest(count - 1, 0))); }

    void admit(Char letter) {
        is_wide |= letter.code >> 8 != 0;
        if (is_wide || numbers[letter.code]) return;
        codes[count] = letter.code;
        numbers[letter.code] = ++count;
    }
};

}  // namespace puzzle
