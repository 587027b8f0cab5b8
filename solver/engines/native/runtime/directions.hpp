// Directions, which are equal to their names, and multiples of them.
#pragma once
#include "engines/native/runtime/numbers.hpp"
#include "engines/native/runtime/values.hpp"

namespace puzzle {

constexpr int direction_count = 10;

struct Spelling {
    Char letters[10];
    Int size;

    constexpr Spelling(const char* word) : letters{}, size{} {
        for (; word[size]; size++) letters[size].code = static_cast<Byte>(word[size]);
    }
    Text text() const { return viewing<Text>(const_cast<Char*>(letters), size); }
};

inline constexpr Spelling long_names[] = {"north",      "north_east", "east",       "south_east", "south",
                                          "south_west", "west",       "north_west", "top",        "bottom"};
inline constexpr Spelling short_names[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW", "T", "B"};

inline Text name_of(Direction way) { return long_names[static_cast<int>(way)].text(); }
inline Text short_name(Direction way) { return short_names[static_cast<int>(way)].text(); }

inline Direction opposite(Direction way) {
    const int number = static_cast<int>(way);
    return static_cast<Direction>(number ^ (number < 8 ? 4 : 1));
}

// Whether two names are the same but for case, spaces, `-` and `_`.
inline bool spells(Text name, Text usual) {
    auto next = [](Text text, Int& at) -> unsigned {
        while (at < text.size && (text[at].code == '_' || text[at].code == '-' || text[at].code == ' ')) at++;
        if (at == text.size) return ~0U;
        const unsigned code = text[at++].code;
        return code >= 'A' && code <= 'Z' ? code + 32 : code;
    };
    for (Int i = 0, j = 0;;) {
        const unsigned letter = next(name, i);
        if (letter != next(usual, j)) return false;
        if (letter == ~0U) return true;
    }
}

[[gnu::noinline]] inline Direction direction_named(Text name) {
    for (int each = 0; each < direction_count && name.size < 100; each++)
        if (spells(name, short_names[each].text()) || spells(name, long_names[each].text()))
            return static_cast<Direction>(each);
    fail();
}

inline Stride times(Direction way, Int count) { return {way, count}; }
inline Stride times(Int count, Direction way) { return {way, count}; }
inline Stride times(Stride stride, Int count) { return {stride.way, multiply(stride.times, count)}; }
inline Stride times(Int count, Stride stride) { return times(stride, count); }
inline Stride negate(Stride stride) { return times(stride, -1); }

}  // namespace puzzle
