// `as<To>(value)`: the same value in a wider type, or in the form that an operation takes. It fails if there is none.
#pragma once
#include "engines/native/runtime/boards.hpp"
#include "engines/native/runtime/cell_bits.hpp"
#include "engines/native/runtime/lines.hpp"
#include "engines/native/runtime/modular.hpp"
#include "engines/native/runtime/reals.hpp"
#include "engines/native/runtime/regions.hpp"
#include "engines/native/runtime/shapes.hpp"
#include "engines/native/runtime/terms.hpp"

namespace puzzle {

template <class T> Die<T> die_of(List<T> faces);

template <class T>
inline constexpr Kind family = is_a<T, Kind::character> ? Kind::text
                               : is_a<T, Kind::tuple>   ? Kind::list
                                                        : kind_of<T>;

template <class S, class T> inline S converted_items(List<T> items) {
    if constexpr (is_same<typename S::Item, T>) return viewing<S>(items.items, items.size);
    else {
        const S made = blank<S>(items.size);
        for (Int at = 0; at < items.size; at++) made[at] = as<typename S::Item>(items[at]);
        return made;
    }
}

// What a loop over the value would go through.
template <class To, class From> inline To as_list(const From& from) {
    if constexpr (is_counted<From>) {
        const To made = blank<To>(From::count);
        each_place<From::count>([&](auto i) { made[i.at] = as<typename To::Item>(field<i.at>(from)); });
        return made;
    } else if constexpr (is_a<From, Kind::list, Kind::set>) return converted_items<To>(from);
    else if constexpr (is_text<From>) return converted_items<To>(as<Text>(from));
    else if constexpr (is_a<From, Kind::dict>) return converted_items<To>(from.keys);
    else if constexpr (is_a<From, Kind::board>) return converted_items<To>(cells(from));
    else fail();
}

template <class To, class From> INLINE To as_tuple(const From& from) {
    if constexpr (is_counted<From>) {
        if constexpr (From::count != To::count) fail();
    }
    if constexpr (is_sequence<From>) {
        require(length(from) == To::count);
        To made{};
        each_place<To::count>([&](auto i) {
            if constexpr (!is_counted<From>) field<i.at>(made) = as<FieldType<i.at, To>>(from[i.at]);
            else if constexpr (i.at < From::count) field<i.at>(made) = as<FieldType<i.at, To>>(field<i.at>(from));
        });
        return made;
    } else fail();
}

template <class To, int I = 0, class From> INLINE To as_union(const From& from) {
    if constexpr (I == To::count) fail();
    else if constexpr (family<FieldType<I, typename To::Variants>> != family<From>) return as_union<To, I + 1>(from);
    else return To::template of<I>(as<FieldType<I, typename To::Variants>>(from));
}

template <class To, class From> INLINE To as(const From& from) {
    constexpr Kind kind = kind_of<To> == kind_of<From> ? kind_of<To> : Kind::never;
    if constexpr (is_same<To, From>) return from;
    else if constexpr (is_union<From>) return visit<To>(from, [](const auto& one) { return as<To>(one); });
    else if constexpr (is_same<From, CellBits>) return as<To>(members_of(from));
    else if constexpr (is_same<To, CellBits>) return cell_bits(as<Set<Cell>>(from));
    else if constexpr (is_union<To>) return as_union<To>(from);
    else if constexpr (is_same<To, Int> && is_number<From>) return from;
    else if constexpr (is_same<To, Real> && is_number<From>) return static_cast<Real>(from);
    else if constexpr (is_same<To, Text> && is_same<From, Char>) return copy_of(letters(from));
    else if constexpr (is_same<To, Text> && is_text<From>) return letters(from);
    else if constexpr (is_same<To, Char> && is_text<From>) return exactly(letters(from), 1)[0];
    else if constexpr (is_same<To, Direction> && is_text<From>) return direction_named(letters(from));
    else if constexpr (is_same<To, Point> && is_same<From, Cell>) return from;
    else if constexpr (is_same<To, Point>) {
        const auto pair = as_tuple<Tuple<Int, Int>>(from);
        return point(field<0>(pair), field<1>(pair));
    } else if constexpr (is_a<To, Kind::list>) return as_list<To>(from);
    else if constexpr (is_a<To, Kind::tuple>) return as_tuple<To>(from);
    else if constexpr (kind == Kind::set) return converted_items<To>(from);
    else if constexpr (kind == Kind::dict) {
        const auto keys = converted_items<List<typename To::Key>>(from.keys);
        return {keys, converted_items<List<typename To::Item>>(from.values()).items, from.index};
    } else if constexpr (kind == Kind::board)
        return {{from.grid}, converted_items<List<typename To::Item>>(from.values)};
    else if constexpr (kind == Kind::die) return die_of(converted_items<List<typename To::Item>>(from.faces()));
    else if constexpr (kind == Kind::record) return {as<typename To::Fields>(from.fields)};
    else fail();
}

// These give an item or else a default, in a type that holds both.
template <class T, class U> INLINE T get_or(const Board<U>& board, Point at, const T& otherwise) {
    const Int place = board.grid->place(at);
    return place < 0 ? otherwise : as<T>(board.values[place]);
}

template <class K, class U, class Wanted, class T>
INLINE T get_or(const Dict<K, U>& dict, const Wanted& key, const T& otherwise) {
    const Int at = place_of(dict.keys, dict.index, key);
    return at < 0 ? otherwise : as<T>(dict.items[at]);
}

template <class U, class T> inline T least_or(List<U> list, T otherwise) {
    return list.size ? as<T>(least(list)) : otherwise;
}
template <class U, class T> inline T greatest_or(List<U> list, T otherwise) {
    return list.size ? as<T>(greatest(list)) : otherwise;
}

}  // namespace puzzle
