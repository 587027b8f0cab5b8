// Lists. Where a template takes a type `S`, texts are served too.
#pragma once
#include "engines/native/runtime/index.hpp"

namespace puzzle {

template <class T, int N> inline List<T> list_of(const T (&items)[N]) {
    const auto made = blank<List<T>>(N);
    copy_items(made.items, items, N);
    return made;
}

// A list that views a tuple whose items are of one type. It lasts as long as the tuple.
template <class T, class... Others> INLINE List<T> view_of(const Tuple<T, Others...>& items) {
    return {const_cast<T*>(reinterpret_cast<const T*>(&items)), 1 + sizeof...(Others)};
}

// The list that a comprehension loops over. The fuel for the whole loop is spent now.
template <class T> INLINE List<T> each(List<T> items) { return spend(items.size), items; }

INLINE Int checked_place(Int at, Int size) {
    if (__builtin_expect(static_cast<Bits>(at) < static_cast<Bits>(size), 1)) return at;
    const Bits from_the_end = static_cast<Bits>(at) + size;
    return require(from_the_end < static_cast<Bits>(size), "an index is out of range"), static_cast<Int>(from_the_end);
}

template <class T> INLINE T item(List<T> list, Int at) { return list[checked_place(at, list.size)]; }
INLINE Int item(Cell cell, Int at) { return checked_place(at, 2) ? cell.y : cell.x; }

template <class S> INLINE S copy_of(S list) {
    const S made = blank<S>(list.size);
    copy_items(made.items, list.items, list.size);
    return made;
}

template <class S> INLINE S set_item(S list, Int at, const typename S::Item& value) {
    list[checked_place(at, list.size)] = value;
    return list;
}

template <class S, class = decltype(S::size)> INLINE S with_item(S list, Int at, const typename S::Item& value) {
    return set_item(copy_of(list), at, value);
}

struct Bound {
    bool is_given;
    Int value;

    // As Python's slices have it: counted from the end if negative, and then held between `low` and `high`.
    INLINE Int within(Int size, Int low, Int high, Int otherwise) const {
        if (!is_given) return otherwise;
        const Int at = value < 0 ? value + size : value;
        return at < low ? low : at > high ? high : at;
    }
};

template <class T> INLINE Bound bound(const T& value) {
    if constexpr (is_union<T>) return visit<Bound>(value, [](const auto& one) { return bound(one); });
    else if constexpr (is_number<T>) return {true, value};
    else if constexpr (is_a<T, Kind::null>) return {false, 1};
    else fail();
}

struct Slice {
    static constexpr Kind kind = Kind::other;
    Bound start, stop, step;
};

template <class A, class B, class C> INLINE Slice slice(const A& start, const B& stop, const C& step) {
    return {bound(start), bound(stop), bound(step)};
}

template <class S> INLINE S between(S list, Int start, Int stop) {
    return stop > start ? viewing<S>(list.items + start, stop - start) : S{};
}

template <class S> inline S stepped_part(S list, Slice by) {
    const Int size = list.size, step = by.step.value, low = step < 0 ? -1 : 0, high = size + low;
    require(step != 0);
    const Int start = by.start.within(size, low, high, step < 0 ? high : low);
    const Int stop = by.stop.within(size, low, high, step < 0 ? low : high);
    const Int span = step < 0 ? start - stop : stop - start;
    const S made = blank<S>(span <= 0 ? 0 : step == -1 ? span : static_cast<Int>((span - 1) / magnitude(step)) + 1);
    for (Int at = 0; at < made.size; at++) made[at] = list[start + at * step];
    return made;
}

template <class S> INLINE S part(S list, Slice by) {
    if (by.step.value != 1) return stepped_part(list, by);
    return between(list, by.start.within(list.size, 0, list.size, 0),
                   by.stop.within(list.size, 0, list.size, list.size));
}

template <class S> inline S concatenate(S a, S b) {
    const S made = blank<S>(a.size + b.size);
    copy_items(made.items, a.items, a.size);
    copy_items(made.items + a.size, b.items, b.size);
    return made;
}

// Multiplies sizes that come from the rules, and fails if the result is too large.
inline Int checked_size(Int a, Int b = 1) {
    Int size;
    if (__builtin_mul_overflow(a, b, &size) || size > most_items) fail("a value is too large");
    return size;
}

template <class S> inline S repeat(S list, Int times) {
    const S made = blank<S>(times > 0 ? checked_size(list.size, times) : 0);
    for (Int at = 0; at < made.size;)
        for (Int from = 0; from < list.size; from++) made[at++] = list[from];
    return made;
}

template <class S> inline S repeat(Int times, S list) { return repeat(list, times); }

template <class T> inline List<T> reversed(List<T> list) {
    const auto made = blank<List<T>>(list.size);
    for (Int at = 0; at < list.size; at++) made[at] = list[list.size - 1 - at];
    return made;
}

template <class T> inline List<T> flatten(List<List<T>> lists, List<T> start) {
    Builder<T> made;
    made.append(start);
    for (const List<T>& list : lists) made.append(list);
    return made.list();
}

template <class S> List<S> chunks(S list, Int size) {
    require(size > 0);
    Builder<S> made;
    for (Int at = 0; at < list.size; at += size)
        made.push(between(list, at, size < list.size - at ? at + size : list.size));
    return made.list();
}

constexpr char wrong_length[] = "a list or a text has the wrong length";

template <class T> INLINE List<T> exactly(List<T> list, Int size) {
    return require(list.size == size, wrong_length), list;
}
template <class T> INLINE List<T> at_least(List<T> list, Int size) {
    return require(list.size >= size, wrong_length), list;
}

template <class Wanted, class T> INLINE bool is_in(const Wanted& wanted, const List<T>& list) {
    return place_of(list, nullptr, wanted) >= 0;
}

template <class Wanted, class... T> INLINE bool is_in(const Wanted& wanted, const Tuple<T...>& items) {
    return !all_places<sizeof...(T)>([&](auto i) { return !equal(field<i.at>(items), wanted); });
}

template <class Wanted> inline bool is_in(const Wanted& wanted, Cell cell) {
    return is_in(wanted, tuple<Int, Int>(cell.x, cell.y));
}

template <class T, class Wanted> inline Int count(List<T> list, const Wanted& wanted) {
    Int found = 0;
    for (const T& each : list) found += equal(each, wanted);
    return found;
}

template <class T, class Wanted>
inline Int index(List<T> list, const Wanted& wanted, Int start = 0, Int stop = most_int) {
    const Int at = place_of(part(list, slice(start, stop, Null{})), nullptr, wanted);
    return require(at >= 0), at + bound(start).within(list.size, 0, list.size, 0);
}

template <class T> INLINE bool all_different(List<T> list) {
    if (list.size <= few) {
        bool has_repeats = false;
        for (Int at = 1; at < list.size; at++)
            for (Int before = 0; before < at; before++) has_repeats |= equal(list[before], list[at]);
        return !has_repeats;
    }
    Distinct<T> seen;
    for (Int at = 0; at < list.size; at++)
        if (seen.add(list[at]) != at) return false;
    return true;
}

// A stable merge sort, in place.
template <class T, class Before> void sort(T* items, Int size, Before is_before, T* spare = nullptr) {
    if (size <= 12) {
        for (Int done = 1; done < size; done++) {
            const T next = items[done];
            Int at = done;
            for (; at > 0 && is_before(next, items[at - 1]); at--) items[at] = items[at - 1];
            items[at] = next;
        }
        return;
    }
    const Int half = size / 2;
    if (!spare) spare = make<T>(half);
    spend(size);
    sort(items, half, is_before, spare);
    sort(items + half, size - half, is_before, spare);
    if (!is_before(items[half], items[half - 1])) return;
    copy_items(spare, items, half);
    for (Int left = 0, right = half, at = 0; left < half;)
        items[at++] = right < size && is_before(items[right], spare[left]) ? items[right++] : spare[left++];
}

// Python refuses to order sets, even when there is only one.
template <class T> INLINE List<T> orderable(List<T> list) {
    auto is_set = [](const auto& one) { return is_a<decltype(same(one)), Kind::set>; };
    if constexpr (is_union<T>) require(!list.size || !visit<bool>(list[0], is_set));
    else require(!list.size || !is_a<T, Kind::set>);
    return list;
}

template <class T> List<T> sorted(List<T> list, Int reverse) {
    const List<T> made = copy_of(orderable(list));
    sort(made.items, made.size, [=](const T& a, const T& b) { return reverse ? less<true>(b, a) : less<true>(a, b); });
    return made;
}

template <class T, class K> List<T> sorted_by(List<T> list, List<K> keys, Int reverse) {
    Int* places = make<Int>(list.size);
    for (Int at = 0; at < list.size; at++) places[at] = at;
    sort(places, list.size, [=](Int a, Int b) { return less<true>(keys[reverse ? b : a], keys[reverse ? a : b]); });
    const auto made = blank<List<T>>(list.size);
    for (Int at = 0; at < list.size; at++) made[at] = list[places[at]];
    return made;
}

template <bool Greatest, class T, class K> inline T extreme_by(List<T> list, List<K> keys) {
    require(list.size > 0, "`min` or `max` has no items");
    const K* best = keys.items;
    for (const K& key : between(keys, 1, keys.size))
        if (Greatest ? less(*best, key) : less(key, *best)) best = &key;
    return list[best - keys.items];
}

template <class T, class K> inline T least_by(List<T> list, List<K> keys) { return extreme_by<false>(list, keys); }
template <class T, class K> inline T greatest_by(List<T> list, List<K> keys) { return extreme_by<true>(list, keys); }
template <class T> inline T least(List<T> list) { return least_by(orderable(list), list); }
template <class T> inline T greatest(List<T> list) { return greatest_by(orderable(list), list); }
INLINE Int least(Int a, Int b) { return b < a ? b : a; }
INLINE Int greatest(Int a, Int b) { return b > a ? b : a; }

}  // namespace puzzle
