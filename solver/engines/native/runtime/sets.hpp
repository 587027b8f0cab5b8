// Sets: sorted lists, with an index once they are large and kept.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

template <class T> INLINE bool comes_before(const T& a, const T& b) { return order(a, b) < 0; }
INLINE bool comes_before(Int a, Int b) { return a < b; }
INLINE bool comes_before(Cell a, Cell b) { return a.reading_order() < b.reading_order(); }

template <class T> Set<T> set_of(List<T> list) {
    if (list.size <= 1) return viewing<Set<T>>(list.items, list.size);
    Distinct<T> seen;
    for (const T& item : list) seen.add(item);
    sort(seen.found.items, seen.found.size, [](const T& a, const T& b) { return comes_before(a, b); });
    return viewing<Set<T>>(seen.found.items, seen.found.size);
}

// How many members come before the value.
template <class T> inline Int rank_in(List<T> members, const T& value) {
    Int low = 0;
    for (Int high = members.size; low < high;) {
        const Int middle = (low + high) / 2;
        if (comes_before(members[middle], value)) low = middle + 1;
        else high = middle;
    }
    return low;
}

template <class T, class Wanted> INLINE Int place_in(const Set<T>& set, const Wanted& wanted) {
    if constexpr (is_same<T, Wanted> && is_plain<T>) {
        if (set.size > few && !set.index) {
            const Int at = rank_in<T>(set, wanted);
            return at < set.size && equal(set[at], wanted) ? at : -1;
        }
    }
    return place_of<T>(set, set.index, wanted);
}

template <class Wanted, class T> INLINE bool is_in(const Wanted& wanted, const Set<T>& set) {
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
    const Set<U> others = searchable<T>(b);
    return members_that(a, [&](const T& member) { return !is_in(member, others); });
}

// Of equal members that differ, such as `true` and 1, Python takes those of the smaller set.
template <class T> inline Set<T> intersection(const Set<T>& a, const Set<T>& b) {
    const Set<T> larger = searchable<T>(b.size > a.size ? b : a);
    return members_that(b.size > a.size ? a : b, [&](const T& member) { return is_in(member, larger); });
}

template <class T> inline Set<T> union_of(const Set<T>& a, const Set<T>& b) {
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
    if (is_in(value, set)) return set;
    const Int at = rank_in<T>(set, value);
    const auto made = blank<Set<T>>(set.size + 1);
    for (Int from = 0; from < set.size; from++) made[from < at ? from : from + 1] = set[from];
    made[at] = value;
    return made;
}

template <class T, class Wanted> INLINE Set<T> without_member(const Set<T>& set, const Wanted& value) {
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

template <class T, class U> inline bool issubset(const Set<T>& a, List<U> b) { return !difference(a, b).size; }
template <class T, class U> inline bool issuperset(const Set<T>& a, List<U> b) {
    return !difference(set_of(b), a).size;
}
template <class T, class U> inline bool isdisjoint(const Set<T>& a, List<U> b) {
    return difference(a, b).size == a.size;
}

}  // namespace puzzle
