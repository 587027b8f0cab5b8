// A state spelled out in words, which differ for any two different states. Unlike a `Codec`, it keeps nothing.
#pragma once
#include "engines/native/search/codec.hpp"

namespace puzzle {

struct StateKey {
    static constexpr Int longest = 128;
    Int size = 0;  // if it passes `longest`, the words mean nothing
    Bits words[longest];

    INLINE void put(Bits word) { words[size++ & (longest - 1)] = word; }

    template <class T> INLINE static Bits number_of(const T& value) {
        if constexpr (is_a<T, Kind::character>) return value.code;
        else if constexpr (is_a<T, Kind::integer>) return value;
        else return form_of(value);
    }

    template <class T> INLINE void spell(const T& value) {
        if constexpr (is_a<T, Kind::integer, Kind::character>) put(number_of(value));
        else if constexpr (is_a<T, Kind::cell>) {
            put(value.both());
            if constexpr (!has_one_grid) put(value.grid->number);
        } else if constexpr (is_a<T, Kind::tuple>)
            each_place<T::count>([&](auto i) INLINED { spell(field<i.at>(value)); });
        else if constexpr (is_union<T>) put(value.tag), visit<void>(value, [&](const auto& one) { spell(one); });
        else if constexpr (is_a<T, Kind::list>) spell_items(value);
        else if constexpr (is_a<T, Kind::cell_bits>) {
            put(is_listed(value) ? -value.size : value.size);
            if constexpr (!has_one_grid) put(value.size ? value.grid->number : 0);
            for (Int at = 0, end = value.size ? word_count(value) : 0; at < end; at++) put(value.words[at]);
        } else spell(form_of(value));
    }

    // Small numbers go eight to a word.
    template <class T> void spell_items(List<T> items) {
        if constexpr (is_a<T, Kind::integer, Kind::character, Kind::boolean, Kind::direction, Kind::die>) {
            const Int before = size;
            Bits word = 0, all = 0;
            put(~items.size);
            for (Int at = 0; at < items.size; at++) {
                all |= number_of(items[at]), word = word << 8 | number_of(items[at]);
                if (at % 8 == 7 || at == items.size - 1) put(word), word = 0;
            }
            if (all < 256) return;
            size = before;
        }
        put(items.size);
        for (const T& item : items) spell(item);
    }
};

}  // namespace puzzle
