// Python's integers, as far as 64 bits go.
#pragma once
#include "engines/native/runtime/values.hpp"

namespace puzzle {

INLINE void refuse_overflow(bool overflowed) {
    if (__builtin_expect(overflowed, 0)) fail("an integer needs more than 64 bits");
}

INLINE Int add(Int a, Int b) { return refuse_overflow(__builtin_add_overflow(a, b, &a)), a; }
INLINE Int subtract(Int a, Int b) { return refuse_overflow(__builtin_sub_overflow(a, b, &a)), a; }
INLINE Int multiply(Int a, Int b) { return refuse_overflow(__builtin_mul_overflow(a, b, &a)), a; }
INLINE Int negate(Int a) { return subtract(0, a); }
INLINE Int invert(Int a) { return ~a; }
INLINE Int absolute(Int a) { return a < 0 ? negate(a) : a; }

constexpr char by_zero[] = "a number is divided by zero";

INLINE Int divide(Int a, Int b) {
    require(b != 0, by_zero);
    if (b == -1) return negate(a);
    const bool was_rounded_up = a % b != 0 && (a ^ b) < 0;
    return was_rounded_up ? a / b - 1 : a / b;
}

INLINE Int modulo(Int a, Int b) {
    require(b != 0, by_zero);
    if (b == -1) return 0;
    const Int rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

inline Tuple<Int, Int> divmod(Int a, Int b) { return tuple(divide(a, b), modulo(a, b)); }

inline Int power(Int base, Int exponent) {
    require(exponent >= 0);
    Int result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1) result = multiply(result, base);
        if (exponent > 1) base = multiply(base, base);
    }
    return result;
}

INLINE Int shift_left(Int a, Int places) {
    require(places >= 0);
    if (places < 63) return multiply(a, 1LL << places);
    return refuse_overflow(a != 0), 0;
}

INLINE Int shift_right(Int a, Int places) { return require(places >= 0), a >> (places < 63 ? places : 63); }

template <class T> INLINE T bit_and(T a, T b) { return a & b; }
template <class T> INLINE T bit_or(T a, T b) { return a | b; }
template <class T> INLINE T bit_xor(T a, T b) { return a ^ b; }

inline Bits magnitude(Int a) { return a < 0 ? 0 - static_cast<Bits>(a) : a; }
inline int width_of(Bits bits) { return bits ? 64 - __builtin_clzll(bits) : 0; }

// Counts bits. The built-in is a slow call if the processor may lack the instruction; compilers recognise this form.
INLINE int ones_in(Bits bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

inline Int bit_count(Int a) { return ones_in(magnitude(a)); }
inline Int bit_length(Int a) { return width_of(magnitude(a)); }
INLINE Int cost_of(Int cost) { return require(cost >= 0, "a cost or a size is negative"), cost; }

inline Int sum(List<Int> numbers, Int total) {
    for (const Int each : numbers) total = add(total, each);
    return total;
}

inline Int prod(List<Int> numbers, Int total) {
    for (const Int each : numbers) total = multiply(total, each);
    return total;
}

inline Int gcd(Int a, Int b) {
    while (b) {
        const Int rest = modulo(a, b);
        a = b;
        b = rest;
    }
    return absolute(a);
}

inline Int lcm(Int a, Int b) { return a && b ? absolute(multiply(a / gcd(a, b), b)) : 0; }

inline Int gcd(List<Int> numbers) {
    Int found = 0;
    for (const Int each : numbers) found = gcd(found, each);
    return found;
}

inline Int lcm(List<Int> numbers) {
    Int found = 1;
    for (const Int each : numbers) found = lcm(found, each);
    return found;
}

}  // namespace puzzle
