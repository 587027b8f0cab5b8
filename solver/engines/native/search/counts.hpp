// Tables of counts, which soon pass 64 bits unless they are residues.
#pragma once
#include "engines/native/runtime/modular.hpp"

namespace puzzle {

// Natural numbers, each in as many words as the largest needs.
struct Counts {
    Vector<Bits> words;
    Int width = 1, size = 0;
    static constexpr Int modulus = 0;

    Bits* at(Int number) const { return words.items + number * width; }
    void pad(Int count) { words.pad((size = greatest(size, count)) * width); }
    void clear(Int number) const { __builtin_memset(at(number), 0, width * sizeof(Bits)); }
    List<Int> digits(Int number) const { return copy_of(List<Int>{reinterpret_cast<Int*>(at(number)), width}); }

    [[gnu::noinline]] void add(Int to, Int from) {
        Bits carry = 0;
        for (Int word = 0; word < width; word++) {
            Bits& total = at(to)[word];
            const Bits carried = __builtin_add_overflow(total, carry, &total);
            carry = carried + __builtin_add_overflow(total, at(from)[word], &total);
        }
        spend(width);
        if (carry) widen(to);
    }

    RARE void widen(Int carrying) {
        const Int old = width;
        width += (old + 3) / 4;
        words.pad(size * width);
        for (Int number = size; number-- > 0;)
            for (Int word = width; word-- > 0;) at(number)[word] = word < old ? words[number * old + word] : 0;
        at(carrying)[old] = 1;
    }
};

// The same modulo a number, in one word each.
struct Residues {
    Vector<Int> residues;
    Int modulus;

    explicit Residues(Int modulus) : modulus(modulus) {}
    Int* at(Int number) const { return &residues[number]; }
    void pad(Int count) { residues.pad(count); }
    INLINE void clear(Int number) const { residues[number] = 0; }
    List<Int> digits(Int number) const { return list_of<Int>({residues[number]}); }
    INLINE void add(Int to, Int from) const { residues[to] = add_modulo(residues[to], residues[from], modulus); }
};

inline Counts counts_for(decltype(nullptr)) { return {}; }
inline Residues counts_for(Bound modulus) { return Residues(counting_modulus(modulus)); }

}  // namespace puzzle
