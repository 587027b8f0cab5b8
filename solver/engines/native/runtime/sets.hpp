// Sets: sorted lists, with an index once they are large and kept. Sets of small integers are worked on as bits.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

template <class T> INLINE bool comes_before(const T& a, const T& b) { return order(a, b) < 0; }
INLINE bool comes_before(Int a, Int b) { return a < b; }
INLINE bool comes_before(Cell a, Cell b) { return a.reading_order() < b.reading_order(); }

template <class A, class B = A> inline constexpr bool are_integers = is_same<A, Int> && is_same<B, Int>;

INLINE bool fits_bits(Int number) { return static_cast<Bits>(number) < 64; }

// `room` is at least the number of members.
INLINE Set<Int> set_of_bits(Bits bits, Int room) {
    auto made = blank<Set<Int>>(room);
    Int* next = made.items;
    for (Bits rest = made.bits = bits; rest; rest &= rest - 1) *next++ = __builtin_ctzll(rest);
    made.size = next - made.items;
    return made;
}

// A bit for each number, or 0 if any is not small.
inline Bits bits_for(List<Int> numbers) {
    Bits bits = 0;
    for (const Int each : numbers) {
        if (!fits_bits(each)) return 0;
        bits |= 1ULL << each;
    }
    return bits;
}

template <class T> Set<T> set_of(List<T> list) {
    if constexpr (are_integers<T>)
        if (const Bits bits = bits_for(list)) return set_of_bits(bits, least(list.size, 64));
    if (list.size <= 1) return viewing<Set<T>>(list.items, list.size);
    Distinct<T> seen;
    for (const T& item : list) seen.add(item);
    sort(seen.found.items, seen.found.size, [](const T& a, const T& b) { return comes_before(a, b); });
    return viewing<Set<T>>(seen.found.items, seen.found.size);
}

// How many members come before the value.
template <class T> inline Int rank_in(List<T> members, const T& value) {
    Int low = 0;
    if constexpr (are_integers<T>)
        if (members.size <= 2 * few) {  // there is no branch to predict
            for (Int at = 0; at < members.size; at++) low += members[at] < value;
            return low;
        }
    for (Int high = members.size; low < high;) {
        const Int middle = (low + high) / 2;
        if (comes_before(members[middle], value)) low = middle + 1;
        else high = middle;
    }
    return low;
}

template <class T, class Wanted> INLINE Int place_in(const Set<T>& set, const Wanted& wanted) {
    if constexpr (is_same<T, Wanted> && is_plain<T>) {
        if ((set.size > few || are_integers<T>) && !set.index) {
            const Int at = rank_in<T>(set, wanted);
            return at < set.size && equal(set[at], wanted) ? at : -1;
        }
    }
    return place_of<T>(set, set.index, wanted);
}

template <class Wanted, class T> INLINE bool is_in(const Wanted& wanted, const Set<T>& set) {
    if constexpr (are_integers<T, Wanted>)
        if (set.has_bits()) return fits_bits(wanted) && set.bits >> wanted & 1;
    return place_in(set, wanted) >= 0;
}

// The set, ready for many values of type `Wanted` to be looked up.
template <class Wanted, class T> inline Set<T> searchable(Set<T> set) {
    if constexpr (!is_same<T, Wanted> || !is_plain<T>)
        if (set.size > few && !set.index) set.index = index_for<T>(set, scratch);
    return set;
}

template <class T, class Test> inline Set<T> members_that(const Set<T>& set, Test is_wanted) {
    auto made = blank<Set<T>>(set.size);
    made.size = 0;
    for (const T& member : set)
        if (is_wanted(member)) made[made.size++] = member;
    return made.size == set.size ? set : made;
}

template <class T, class U> inline Set<T> difference(const Set<T>& a, const Set<U>& b) {
    if constexpr (are_integers<T, U>)
        if (a.has_bits() && b.has_bits()) return set_of_bits(a.bits & ~b.bits, a.size);
    const Set<U> others = searchable<T>(b);
    return members_that(a, [&](const T& member) { return !is_in(member, others); });
}

// Of equal members that differ, such as `true` and 1, Python takes those of the smaller set.
template <class T> inline Set<T> intersection(const Set<T>& a, const Set<T>& b) {
    if constexpr (are_integers<T>)
        if (a.has_bits() && b.has_bits()) return set_of_bits(a.bits & b.bits, a.size);
    const Set<T> larger = searchable<T>(b.size > a.size ? b : a);
    return members_that(b.size > a.size ? a : b, [&](const T& member) { return is_in(member, larger); });
}

template <class T> inline Set<T> union_of(const Set<T>& a, const Set<T>& b) {
    if constexpr (are_integers<T>)
        if (a.has_bits() && b.has_bits()) return set_of_bits(a.bits | b.bits, a.size + b.size);
    const Set<T> more = difference(b, a);
    if (!more.size) return a;
    const auto made = blank<Set<T>>(a.size + more.size);
    for (Int left = 0, right = 0, at = 0; at < made.size; at++)
        made[at] =
            right == more.size || (left < a.size && comes_before(a[left], more[right])) ? a[left++] : more[right++];
    return made;
}

template <class T> inline Set<T> symmetric_difference(const Set<T>& a, const Set<T>& b) {
    return union_of(difference(a, b), difference(b, a));
}

template <class T> inline Set<T> with_member(const Set<T>& set, const T& value) {
    if constexpr (are_integers<T>) {
        if (set.has_bits() && fits_bits(value)) return set_of_bits(set.bits | 1ULL << value, set.size + 1);
    } else if (is_in(value, set)) return set;
    const Int at = rank_in<T>(set, value);
    if constexpr (are_integers<T>)
        if (at < set.size && set[at] == value) return set;
    const auto made = blank<Set<T>>(set.size + 1);
    for (Int from = 0; from < set.size; from++) made[from + (from >= at)] = set[from];
    made[at] = value;
    return made;
}

template <class T, class Wanted> INLINE Set<T> without_member(const Set<T>& set, const Wanted& value) {
    if constexpr (are_integers<T, Wanted>)
        if (set.has_bits() && fits_bits(value)) return set_of_bits(set.bits & ~(1ULL << value), set.size);
    const Int at = place_in(set, value);
    if (at < 0) return set;
    const auto made = blank<Set<T>>(set.size - 1);
    for (Int to = 0; to < made.size; to++) made[to] = set[to < at ? to : to + 1];
    return made;
}

template <class T, class U> inline Set<T> difference(const Set<T>& a, List<U> b) { return difference(a, set_of(b)); }
template <class T> inline Set<T> union_with(const Set<T>& a, List<T> b) { return union_of(a, set_of(b)); }
template <class T> inline Set<T> symmetric_difference(const Set<T>& a, List<T> b) {
    return symmetric_difference(a, set_of(b));
}

template <class T> inline Set<T> intersection(const Set<T>& a, List<T> b) {
    const Set<T> own = searchable<T>(a);
    return members_that(set_of(b), [&](const T& member) { return is_in(member, own); });
}

// These take a set or a list as `b`.
template <class T, class Others> INLINE bool issubset(const Set<T>& a, const Others& b) {
    if constexpr (is_a<Others, Kind::set>) return is_subset(a, searchable<T>(b));
    else return issubset(a, set_of(b));
}

template <class T, class Others> INLINE bool issuperset(const Set<T>& a, const Others& b) {
    if constexpr (is_a<Others, Kind::set>) return issubset(b, a);
    else return issubset(set_of(b), a);
}

template <class T, class U> bool has_any(const Set<T>& set, List<U> values) {
    const Set<T> own = searchable<U>(set);
    for (const U& each : values)
        if (is_in(each, own)) return true;
    return false;
}

template <class T, class Others> INLINE bool isdisjoint(const Set<T>& a, const Others& b) {
    if constexpr (are_integers<T> && is_same<Others, Set<Int>>)
        if (__builtin_expect(a.has_bits() && b.has_bits(), 1)) return !(a.bits & b.bits);
    return !has_any<T, typename Others::Item>(a, b);
}

}  // namespace puzzle
