// Real numbers, as `values/reals.py` has them.
#pragma once
#include "engines/native/runtime/text.hpp"

namespace puzzle {

INLINE Real add_reals(Real a, Real b) { return a + b; }
INLINE Real subtract_reals(Real a, Real b) { return a - b; }
INLINE Real multiply_reals(Real a, Real b) { return a * b; }
INLINE Real divide_reals(Real a, Real b) { return require(b != 0), a / b; }
INLINE Real negate_real(Real a) { return -a; }
INLINE Real absolute_real(Real a) { return __builtin_fabs(a); }
inline Int truncated(Real a) { return refuse_overflow(!(absolute_real(a) < 9e18)), static_cast<Int>(a); }

inline Real power_of_real(Real base, Int exponent) {
    require(exponent >= 0);
    Real result = 1;
    for (; exponent; exponent >>= 1, base *= base) result *= exponent & 1 ? base : 1;
    return require(absolute_real(result) < 1e308), result;
}

// The sum is an integer if all its terms are.
inline Union<Int, Real> sum_of_reals(List<Union<Int, Real>> terms, Union<Int, Real> total) {
    auto real = [](Union<Int, Real> term) { return term.tag ? variant<1>(term) : static_cast<Real>(variant<0>(term)); };
    for (const auto& term : terms)
        total = total.tag || term.tag ? total.of<1>(real(total) + real(term))
                                      : total.of<0>(add(variant<0>(total), variant<0>(term)));
    return total;
}

// `format` is one of C's, with a `*` for the precision.
inline Text printed(const char* format, Int precision, Real number) {
    const Int room = precision + 320;
    char* digits = make<char>(room);
    __builtin_snprintf(digits, room, format, static_cast<int>(precision), number);
    return ascii(digits);
}

inline Text text_of_real(Real number) {
    const Text digits = printed("%.*g", 12, number);
    for (const Char letter : digits)
        if (letter.code == '.' || letter.code > '9') return digits;
    return concatenate(digits, ascii(".0"));
}

// The simple fraction that the number is within rounding error of, if there is one; or else the number.
inline Real snapped(Real number) {
    constexpr Real rounding_error = 3e-14, most_simple = 1e11;
    const Real size = absolute_real(number);
    require(size < 1e300);
    Real top = 1, bottom = 0, top_before = 0, bottom_before = 1;
    for (Real rest = size; rest < most_simple;) {
        const auto whole = static_cast<Real>(static_cast<Int>(rest));
        const Real next_top = whole * top + top_before, next_bottom = whole * bottom + bottom_before;
        top_before = top, bottom_before = bottom, top = next_top, bottom = next_bottom;
        if (top * bottom > most_simple) break;
        if (absolute_real(top / bottom - size) <= rounding_error * size) return (number < 0 ? -top : top) / bottom;
        rest = rest > whole ? 1 / (rest - whole) : most_simple;
    }
    return number;
}

}  // namespace puzzle
