// Arithmetic modulo a positive number. Operands are residues already, unless it says otherwise.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

INLINE Int add_modulo(Int a, Int b, Int modulus) {
    const Int sum = a - (modulus - b);
    return sum + (sum >> 63 & modulus);
}

// Not every judge's compiler has integers of 128 bits, so a product that is too long is made by doubling.
INLINE Int multiply_modulo(Int a, Int b, Int modulus) {
    if (modulus <= 1LL << 32) return static_cast<Int>(static_cast<Bits>(a) * b % modulus);
    Int product = 0;
    for (; b; b >>= 1, a = add_modulo(a, a, modulus)) product = add_modulo(product, b & 1 ? a : 0, modulus);
    return product;
}

// The residue whose product with `a` is 1, or -1 if there is none.
inline Int inverse_modulo(Int a, Int modulus) {
    Int rest = modulus, times = 0, a_times = 1;  // `rest` and `a` are so many times the first `a`
    while (a) {
        const Int next = rest % a, next_times = times - rest / a * a_times;
        rest = a, times = a_times, a = next, a_times = next_times;
    }
    return rest == 1 ? modulo(times, modulus) : -1;
}

// What to count modulo, for a count that is wanted only under `% divisor`. Residues modulo 2 also hold a count of 1.
inline Int counting_modulus(Bound divisor) { return greatest(absolute(divisor.value), 2); }

// Python's `pow` of any three integers.
inline Int power_modulo(Int base, Int exponent, Int divisor) {
    const Int modulus = absolute(divisor);
    base = modulo(base, modulus);
    if (exponent < 0) base = inverse_modulo(base, modulus);
    require(base >= 0);
    Int result = 1;
    for (Bits rest = magnitude(exponent); rest; rest >>= 1, base = multiply_modulo(base, base, modulus))
        if (rest & 1) result = multiply_modulo(result, base, modulus);
    return modulo(result, divisor);
}

}  // namespace puzzle
