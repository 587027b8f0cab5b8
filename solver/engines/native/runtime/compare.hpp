// Equality, hashing, order and truth, between values of any two types, as Python has them.
#pragma once
#include "engines/native/runtime/directions.hpp"
#include "engines/native/runtime/pool.hpp"

namespace puzzle {

template <class K, class Wanted> Int place_of(List<K> keys, const Index* index, const Wanted& wanted);

// A view of a text, a character or a direction's name. It lasts as long as its argument.
INLINE Text letters(const Text& text) { return text; }
INLINE Text letters(const Char& letter) { return viewing<Text>(const_cast<Char*>(&letter), 1); }
INLINE Text letters(Direction way) { return name_of(way); }

template <class A, class B> bool equal(const A& a, const B& b);
inline Set<Cell> members_of(const CellBits& set);

template <class A, class B> inline bool equal_items(List<A> a, List<B> b) {
    if (a.size != b.size) return false;
    if constexpr (is_same<A, Char> && is_same<B, Char>)
        if (a.items == b.items) return true;  // a word is mostly passed about, and seldom copied
    // A cell is no more than a point if there is one grid, and the compiler knows `no_unique_address`.
    constexpr bool is_point = is_a<A, Kind::cell> && sizeof(A) == sizeof(Point);
    if constexpr (is_same<A, B> && (is_a<A, Kind::integer, Kind::character> || is_point))
        if (a.size > 8 && a.size <= 256) return !__builtin_memcmp(a.items, b.items, a.size * sizeof(A));
    const B* other = b.items;
    for (const A& item : a)
        if (!equal(item, *other++)) return false;
    return true;
}

template <class A, class B> inline bool is_subset(const Set<A>& a, const Set<B>& b) {
    if constexpr (is_same<A, Int> && is_same<B, Int>)
        if (a.has_bits() && b.has_bits()) return !(a.bits & ~b.bits);
    if (a.size > b.size) return false;
    for (const A& member : a)
        if (place_of<B>(b, b.index, member) < 0) return false;
    return true;
}

// Types whose equal values are identical, so that sorted lists of them can be merged and searched by halves.
template <class T> inline constexpr bool is_plain = is_a<T, Kind::integer, Kind::character, Kind::text, Kind::cell>;
template <class... T> inline constexpr bool is_plain<Tuple<T...>> = (is_plain<T> && ...);
template <class T> inline constexpr bool is_plain<List<T>> = is_plain<T>;

template <class A, class B> inline bool equal_dicts(const A& a, const B& b) {
    if (a.keys.size != b.keys.size) return false;
    for (Int at = 0; at < a.keys.size; at++) {
        const Int there = place_of(b.keys, b.index, a.keys[at]);
        if (there < 0 || !equal(a.items[at], b.items[there])) return false;
    }
    return true;
}

template <class A, class B> inline bool equal(const A& a, const B& b) {
    constexpr Kind kind = kind_of<A> == kind_of<B> ? kind_of<A> : Kind::never;
    if constexpr (is_union<A>) return visit<bool>(a, [&](const auto& one) { return equal(one, b); });
    else if constexpr (is_union<B>) return visit<bool>(b, [&](const auto& one) { return equal(a, one); });
    else if constexpr (is_number<A> && is_number<B>) return static_cast<Int>(a) == static_cast<Int>(b);
    else if constexpr (are_reals<A, B>) return static_cast<Real>(a) == static_cast<Real>(b);
    else if constexpr (is_a<A, Kind::cell_bits> && is_a<B, Kind::set, Kind::cell_bits>) {
        return a.size == b.size && equal(b, members_of(a));
    } else if constexpr (is_a<A, Kind::set> && is_a<B, Kind::cell_bits>) return equal(b, a);
    else if constexpr (kind == Kind::character) return a.code == b.code;
    else if constexpr (kind == Kind::direction) return a == b;
    else if constexpr (is_text<A> && is_text<B>) return equal_items(letters(a), letters(b));
    else if constexpr (kind == Kind::cell) return a.both() == b.both();
    else if constexpr (kind == Kind::list) return equal_items(a, b);
    else if constexpr (is_counted<A> && is_counted<B>) {
        if constexpr (A::count != B::count) return false;
        else return all_places<A::count>([&](auto i) { return equal(field<i.at>(a), field<i.at>(b)); });
    } else if constexpr (is_counted<A> && is_sequence<B>) {
        return b.size == A::count && all_places<A::count>([&](auto i) { return equal(field<i.at>(a), b[i.at]); });
    } else if constexpr (is_sequence<A> && is_counted<B>) return equal(b, a);
    else if constexpr (kind == Kind::set) {
        if constexpr (is_same<A, B> && is_plain<typename A::Item>) return equal_items(a, b);
        else return a.size == b.size && is_subset(a, b);
    } else if constexpr (kind == Kind::dict) return equal_dicts(a, b);
    else if constexpr (kind == Kind::board) return a.grid == b.grid && equal_items(a.values, b.values);
    else if constexpr (kind == Kind::plane) return a.grid == b.grid;
    else if constexpr (kind == Kind::die) return equal_items(a.faces(), b.faces());
    else if constexpr (kind == Kind::stride) return a.way == b.way && a.times == b.times;
    else if constexpr (kind == Kind::record)
        return require(A::names == B::names && A::names), equal(a.fields, b.fields);
    else if constexpr (kind == Kind::object) {
        return require(a.handle == b.handle || (a.handle >= 0 && b.handle >= 0)), a.handle == b.handle;
    } else if constexpr (is_a<A, Kind::record, Kind::object, Kind::other> &&
                         is_a<B, Kind::record, Kind::object, Kind::other>)
        fail();
    else return kind == Kind::null;
}

template <class T> Bits hash(const T& value);

INLINE Bits stir(Bits so_far, Bits next) { return (so_far << 23 | so_far >> 41) * 0x9E3779B97F4A7C15ULL + next; }

template <class T> inline Bits hash_items(List<T> items) {
    Bits so_far = 1;
    for (const T& item : items) so_far = stir(so_far, hash(item));
    return so_far;
}

// Equal values have equal hashes, whatever their types.
template <class T> inline Bits hash(const T& value) {
    Bits so_far = 1;
    if constexpr (is_union<T>) return visit<Bits>(value, [](const auto& one) { return hash(one); });
    else if constexpr (is_number<T>) return value;
    else if constexpr (is_same<T, Real>) return value > -9e18 && value < 9e18 ? static_cast<Int>(value) : 0;
    else if constexpr (is_a<T, Kind::cell_bits>) return hash(members_of(value));
    else if constexpr (is_text<T>) {
        for (const Char letter : letters(value)) so_far = stir(so_far, letter.code);
    } else if constexpr (is_counted<T>) {
        each_place<T::count>([&](auto i) { so_far = stir(so_far, hash(field<i.at>(value))); });
    } else if constexpr (is_a<T, Kind::list>) return hash_items(value);
    else if constexpr (is_a<T, Kind::set>) {
        for (const auto& member : value) so_far += mix(hash(member));
    } else if constexpr (is_a<T, Kind::dict>) {
        for (Int at = 0; at < value.keys.size; at++) so_far += mix(stir(hash(value.keys[at]), hash(value.items[at])));
    } else if constexpr (is_a<T, Kind::board>) return hash_items(value.values);
    else if constexpr (is_a<T, Kind::die>) return hash_items(value.faces());
    else if constexpr (is_a<T, Kind::stride>) return stir(value.times, static_cast<Bits>(value.way));
    else if constexpr (is_a<T, Kind::record>) return require(T::names != 0), hash(value.fields);
    else if constexpr (is_a<T, Kind::object>) return require(value.handle >= 0), value.handle;
    return so_far;
}

template <class T> INLINE int sign_of(T a, T b) { return (a > b) - (a < b); }

// Compares two sequences by the first pair of items for which `differ` is not 0, and then by length.
template <class A, class B, class F> inline int compare_sequences(const A& a, const B& b, F differ) {
    int found = 0;
    if constexpr (is_counted<A> || is_counted<B>) {
        constexpr int count = [] {
            if constexpr (is_counted<A> && is_counted<B>) return A::count < B::count ? A::count : B::count;
            else if constexpr (is_counted<A>) return A::count;
            else return B::count;
        }();
        all_places<count>([&](auto i) {
            return i.at < length(a) && i.at < length(b) && !(found = differ(field<i.at>(a), field<i.at>(b)));
        });
    } else {
        const auto* first = a.begin();
        for (Int at = 0; at < a.size && at < b.size && !found; at++) found = differ(first[at], b[at]);
    }
    return found ? found : sign_of(length(a), length(b));
}

inline int compare_texts(Text a, Text b) {
    if (a.items == b.items) return sign_of(a.size, b.size);
    return compare_sequences(a, b, [](Char one, Char other) { return sign_of(one.code, other.code); });
}

template <class T>
inline constexpr int rank = is_a<T, Kind::null>                                 ? 0
                            : is_a<T, Kind::boolean, Kind::integer, Kind::real> ? 1
                            : is_text<T>                                        ? 2
                            : is_a<T, Kind::cell>                               ? 3
                            : is_sequence<T>                                    ? 4
                            : is_a<T, Kind::set>                                ? 5
                            : is_a<T, Kind::dict>                               ? 6
                                                                                : 7;

template <class T> int order_in_python(const T& a, const T& b);

// The order of a set's members, which any two values have.
template <class T> inline int order(const T& a, const T& b) {
    auto by_items = [](const auto& one, const auto& other) { return order(one, other); };
    if constexpr (is_union<T>) {
        return visit<int>(a, [&](const auto& one) {
            return visit<int>(b, [&](const auto& other) {
                using A = decltype(same(one));
                using B = decltype(same(other));
                if constexpr (is_same<A, B>) return order(one, other);
                else if constexpr (are_reals<A, B>) return sign_of<Real>(one, other);
                else if constexpr (rank<A> != rank<B>) return sign_of(rank<A>, rank<B>);
                else if constexpr (is_number<A>) return sign_of<Int>(one, other);
                else if constexpr (is_text<A>) return compare_texts(letters(one), letters(other));
                else return order_in_python(a, b);
            });
        });
    } else if constexpr (is_a<T, Kind::never, Kind::null>) return 0;
    else if constexpr (rank<T> == 1) return sign_of(a, b);
    else if constexpr (is_a<T, Kind::character>) return sign_of(a.code, b.code);
    else if constexpr (is_text<T>) return compare_texts(letters(a), letters(b));
    else if constexpr (is_a<T, Kind::cell>) return sign_of(a.reading_order(), b.reading_order());
    else if constexpr (is_sequence<T> || is_a<T, Kind::set>) return compare_sequences(a, b, by_items);
    else if constexpr (is_a<T, Kind::die>) return compare_sequences(a.faces(), b.faces(), by_items);
    else if constexpr (is_a<T, Kind::board>) {
        return a.grid == b.grid ? compare_sequences(a.values, b.values, by_items) : order_in_python(a, b);
    } else if constexpr (is_a<T, Kind::dict>) return order(entry_set(a), entry_set(b));
    else return order_in_python(a, b);
}

constexpr int unordered = 2;  // of two sets, when neither holds the other

// What `<` goes by. Sets are ordered by inclusion, which a sort cannot use.
template <bool Sorting = false, class A, class B> inline int compare(const A& a, const B& b) {
    if constexpr (is_union<A>) return visit<int>(a, [&](const auto& one) { return compare<Sorting>(one, b); });
    else if constexpr (is_union<B>) return visit<int>(b, [&](const auto& one) { return compare<Sorting>(a, one); });
    else if constexpr (is_number<A> && is_number<B>) return sign_of<Int>(a, b);
    else if constexpr (are_reals<A, B>) return sign_of<Real>(a, b);
    else if constexpr (is_text<A> && is_text<B>) return compare_texts(letters(a), letters(b));
    else if constexpr (is_sequence<A> && is_sequence<B>) {
        return compare_sequences(a, b, [](const auto& one, const auto& other) {
            return equal(one, other) ? 0 : compare<Sorting>(one, other);
        });
    } else if constexpr (is_a<A, Kind::set> && is_a<B, Kind::set> && !Sorting) {
        return is_subset(a, b) ? -(a.size < b.size) : is_subset(b, a) ? 1 : unordered;
    } else fail();
}

template <bool Sorting = false, class A, class B> INLINE bool less(const A& a, const B& b) {
    if constexpr (is_number<A> && is_number<B>) return static_cast<Int>(a) < static_cast<Int>(b);
    else return compare<Sorting>(a, b) < 0;
}

template <class A, class B> INLINE bool less_or_equal(const A& a, const B& b) {
    if constexpr (is_number<A> && is_number<B>) return static_cast<Int>(a) <= static_cast<Int>(b);
    else return compare(a, b) <= 0;
}

template <class A, class B> INLINE bool greater(const A& a, const B& b) { return less(b, a); }
template <class A, class B> INLINE bool greater_or_equal(const A& a, const B& b) { return less_or_equal(b, a); }

template <class A, class B> INLINE bool is(const A& a, const B& b) {
    if constexpr (is_union<A>) return visit<bool>(a, [&](const auto& one) { return is(one, b); });
    else if constexpr (is_same<A, B>) return equal(a, b);
    else return false;
}

template <class T> INLINE bool truth(const T& value) {
    if constexpr (is_union<T>) return visit<bool>(value, [](const auto& one) { return truth(one); });
    else if constexpr (is_number<T> || is_same<T, Real>) return value != 0;
    else if constexpr (is_a<T, Kind::null>) return false;
    else if constexpr (is_a<T, Kind::character, Kind::direction>) return true;
    else if constexpr (is_a<T, Kind::text, Kind::tuple, Kind::list, Kind::set, Kind::cell_bits, Kind::dict>)
        return length(value) != 0;
    else fail();
}

}  // namespace puzzle
