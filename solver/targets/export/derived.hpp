// What the planner worked out while exporting. `engines/planner/ahead_of_time.py` writes these numbers.
//
// It studied a stand-in for the input, so a search relies on it only if its own starts are like that one.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Frame> struct Derived {
    bool (*fits)(Frame&);           // whether a state has the stand-in's shape
    List<Int> (*codes_of)(Frame&);  // a code for each of its parts
    Vector<Bits> numbers = {};
    const Bits* cursor = nullptr;
    const Bits* pairs = nullptr;
    const Bits* parities = nullptr;
    Int part_count = 0, code_count = 0;

    Int next() { return static_cast<Int>(*cursor++); }
    const Bits* take(Int count) { return (cursor += count) - count; }

    // Unpacks what `packed_numbers.py` wrote, and leaves the cursor after the parities.
    RARE Derived(Text packed, bool (*fits)(Frame&), List<Int> (*codes_of)(Frame&)) : fits(fits), codes_of(codes_of) {
        Int at = 0;
        auto read = [&] {
            Bits number = 0;
            for (Bits shift = 0, digit = 32; digit >= 32; shift += 5)
                digit = packed[at++].code - '#', number |= digit % 32 << shift;
            return number;
        };
        while (at < packed.size) {
            for (Bits count = read(); count; count--) numbers.push(read());
            Bits length = read();
            for (const auto distance = static_cast<Int>(read()); length; length--)
                numbers.push(numbers[numbers.size - distance]);
        }
        cursor = numbers.items;
        part_count = next(), code_count = next();
        pairs = take(part_count * part_count * code_count);
        for (Int count = next(); count; count--) take(next() + code_count);
        parities = cursor;
        for (Int count = next(); count; count--) take(2 * next() + 2);
    }

    // Whether each start has only pairs of values that the stand-in can reach, and has the same items as that.
    template <class State> RARE bool covers(List<State> starts) const {
        for (const State& start : starts) {
            Frame frame(start);
            if (!fits(frame)) return false;
            const List<Int> codes = codes_of(frame);
            const Bits* at = pairs;
            for (const Int one : codes)
                for (const Int other : codes) {
                    if (!(at[one] >> other & 1)) return false;
                    at += code_count;
                }
            for (Bits count = *at++; count; count--) {
                Bits items[64] = {};
                for (Bits parts = *at++; parts; parts--) items[codes[static_cast<Int>(*at++)]]++;
                for (Int code = 0; code < code_count; code++)
                    if (items[code] != *at++) return false;
            }
        }
        return true;
    }

    // The starts that have the goal's parity. They must be covered.
    template <class State> RARE List<State> with_right_parity(List<State> starts) const {
        Builder<State> found;
        for (const State& start : starts) {
            Frame frame(start);
            const List<Int> codes = codes_of(frame);
            Bits is_wrong = 0;
            const Bits* at = parities;
            for (Bits count = *at++; count; count--, at += 3 + 2 * *at) {
                auto code = [&](Bits place) { return static_cast<Bits>(codes[static_cast<Int>(at[3 + place])]); };
                Bits parity = at[2];
                for (Bits one = 0; one < *at; one++) {
                    if (code(one) == at[1]) parity += at[3 + *at + one];
                    for (Bits other = 0; other < one; other++) parity += code(other) > code(one) ? 1 : 0;
                }
                is_wrong |= parity % 2;
            }
            if (!is_wrong) found.push(start);
        }
        return found.list();
    }
};

}  // namespace puzzle
