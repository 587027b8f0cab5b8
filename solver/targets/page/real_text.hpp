// Real numbers as C prints them, for WebAssembly, which has no C library.
#pragma once
#include "engines/native/runtime/basics.hpp"

namespace puzzle {

// A finite number's exact decimal digits, without its sign. The digit at `place` counts ten to that power.
class Decimal {
    static constexpr int lowest = -1074, highest = 310;
    char digits[highest - lowest + 1] = {};

    void multiply(int factor, int carry, int from, int to) {
        for (int place = from; place <= to; place++) {
            carry += factor * digits[place - lowest];
            digits[place - lowest] = static_cast<char>(carry % 10);
            carry /= 10;
        }
    }

  public:
    explicit Decimal(Real number) {
        const auto bits = __builtin_bit_cast(Bits, number);
        const int biased = static_cast<int>(bits >> 52 & 0x7FF), power = biased ? biased - 1075 : lowest;
        Bits whole = (bits & ((Bits{1} << 52) - 1)) | Bits{biased != 0} << 52;
        const int last = power < 0 ? power : 0;  // to halve is to multiply by five, and move the point
        for (int place = last; whole; whole /= 10) digits[place++ - lowest] = static_cast<char>(whole % 10);
        for (int done = 0; done < power; done++) multiply(2, 0, 0, highest);
        for (int done = 0; done < -power; done++) multiply(5, 0, last, last + done + 17);
    }

    int at(int place) const { return place < lowest || place > highest ? 0 : digits[place - lowest]; }

    // The place of the first digit that is not 0, or 0 if there is none.
    int first() const {
        for (int place = highest; place >= lowest; place--)
            if (at(place)) return place;
        return 0;
    }

    // A half goes to the even digit.
    void round_to(int place) {
        const int next = at(place - 1);
        bool is_over_half = next > 5;
        for (int dropped = lowest; dropped < place; dropped++) {
            is_over_half |= next == 5 && dropped < place - 1 && at(dropped);
            digits[dropped - lowest] = 0;
        }
        if (is_over_half || (next == 5 && at(place) % 2)) multiply(1, 1, place, highest);
    }
};

// `type` is one of C's `eEfFgG`. `keeps_point` is its flag `#`.
inline void print_real(char* out, char type, bool keeps_point, int precision, Real number) {
    auto is = [&](char small) { return (type | ' ') == small; };
    Decimal decimal(number);
    if (is('g') && precision) precision--;
    int last = (is('f') ? 0 : decimal.first()) - precision;
    decimal.round_to(last);
    const int first = decimal.first();
    if (!is('f')) last = first - precision;  // rounding may have added a digit
    const bool has_exponent = is('e') || (is('g') && (first < -4 || first > precision));
    const int units = has_exponent ? first : 0;
    while (is('g') && !keeps_point && last < units && !decimal.at(last)) last++;
    auto write = [&](int digit) { *out++ = static_cast<char>('0' + digit); };
    if (__builtin_signbit(number)) *out++ = '-';
    for (int place = first > units ? first : units; place >= last; place--) {
        write(decimal.at(place));
        if (place == units && (keeps_point || last < units)) *out++ = '.';
    }
    if (has_exponent) {
        const int size = first < 0 ? -first : first;
        *out++ = type < 'a' ? 'E' : 'e';
        *out++ = first < 0 ? '-' : '+';
        if (size >= 100) write(size / 100);
        write(size / 10 % 10), write(size % 10);
    }
    *out = 0;
}

}  // namespace puzzle
