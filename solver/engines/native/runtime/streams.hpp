// Lists that a loop can go through without making them. Each has `more()` and `take()`.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

template <class S> INLINE auto collect(S stream) {
    Builder<decltype(stream.take())> made;
    made.reserve(8);
    while (stream.more()) made.push(stream.take());
    return made.list();
}

struct Range {
    Int next, step;
    Bits left;

    INLINE bool more() const { return left != 0; }
    INLINE Int take() {
        if (__builtin_expect(left-- % most_spent == 0, 0)) spend(most_spent);
        const Int taken = next;
        next = static_cast<Int>(static_cast<Bits>(next) + step);
        return taken;
    }
};

INLINE Range range(Int start, Int stop, Int step) {
    require(step != 0);
    if (step > 0 ? start >= stop : start <= stop) return {start, step, 0};
    const Bits span = step > 0 ? static_cast<Bits>(stop) - start : static_cast<Bits>(start) - stop;
    const Bits size = (span - 1) / magnitude(step) + 1;
    spend(static_cast<Int>(size % most_spent));
    return {start, step, size};
}

INLINE Range range(Int stop) { return range(0, stop, 1); }

inline List<Int> collect(Range numbers) {
    const auto made = blank<List<Int>>(checked_size(static_cast<Int>(numbers.left >> 63 ? most_int : numbers.left)));
    for (Int at = 0; at < made.size; at++) made[at] = numbers.take();
    return made;
}

template <class T> INLINE bool in_range(const T& value, Int start, Int stop, Int step) {
    require(step != 0);
    if constexpr (is_union<T>)
        return visit<bool>(value, [&](const auto& one) { return in_range(one, start, stop, step); });
    else if constexpr (is_number<T>) {
        const Int number = value;
        if (step > 0) return number >= start && number < stop && (static_cast<Bits>(number) - start) % step == 0;
        return number <= start && number > stop && (static_cast<Bits>(start) - number) % magnitude(step) == 0;
    } else return false;
}

// The items `item_at(0)`, `item_at(1)` and so on.
template <class F> struct Counted {
    Int size;
    F item_at;
    Int at;

    INLINE bool more() const { return at < size; }
    INLINE auto take() { return item_at(at++); }
};

template <class F> INLINE Counted<F> counted(Int size, F item_at) { return spend(size), Counted<F>{size, item_at, 0}; }

template <class T> INLINE auto enumerate(List<T> list, Int start) {
    add(start, list.size);
    return counted(list.size, [=](Int at) { return tuple(start + at, list[at]); });
}

template <class T, class... U> INLINE auto zip(List<T> first, List<U>... others) {
    Int size = first.size;
    ((size = least(size, others.size)), ...);
    return counted(size, [=](Int at) { return tuple(first[at], others[at]...); });
}

template <class T> List<List<T>> zip_of(List<List<T>> lists, Int strict) {
    Int size = lists.size ? lists[0].size : 0;
    for (const List<T>& list : lists) {
        require(!strict || list.size == size);
        size = least(size, list.size);
    }
    const auto made = blank<List<List<T>>>(size);
    for (Int at = 0; at < size; at++) {
        made[at] = blank<List<T>>(lists.size);
        for (Int from = 0; from < lists.size; from++) made[at][from] = lists[from][at];
    }
    return made;
}

template <class T, class U> struct Pairs {
    List<T> first;
    List<U> second;
    Int i, j;

    bool more() const { return i < first.size && j < second.size; }
    Tuple<T, U> take() {
        const auto taken = tuple(first[i], second[j]);
        if (++j == second.size) {
            j = 0;
            i++;
            spend(second.size);
        }
        return taken;
    }
};

template <class T, class U> inline Pairs<T, U> product(List<T> first, List<U> second) { return {first, second, 0, 0}; }

// Lists of items picked by `places`, which `advance` turns like an odometer.
template <class T, class Pick, class Advance> struct Picks {
    List<Int> places;
    bool has_more;
    Pick pick;
    Advance advance;

    INLINE bool more() const { return has_more; }
    INLINE List<T> take() {
        spend(places.size + 1);
        const auto made = blank<List<T>>(places.size);
        for (Int at = 0; at < places.size; at++) made[at] = pick(at, places[at]);
        has_more = advance(places);
        return made;
    }
};

template <class T, class Pick, class Advance>
INLINE auto picks(List<Int> places, bool has_more, Pick pick, Advance advance) {
    return Picks<T, Pick, Advance>{places, has_more, pick, advance};
}

template <class T> inline auto product_of(List<List<T>> pools, Int times) {
    require(times >= 0);
    if (times != 1) pools = repeat(pools, times);
    const auto places = blank<List<Int>>(pools.size);
    bool has_more = true;
    for (Int at = 0; at < pools.size; at++) {
        places[at] = 0;
        has_more &= pools[at].size > 0;
    }
    auto advance = [=](List<Int> now) {
        for (Int at = now.size - 1; at >= 0; now[at--] = 0)
            if (++now[at] < pools[at].size) return true;
        return false;
    };
    return picks<T>(places, has_more, [=](Int at, Int place) { return pools[at][place]; }, advance);
}

template <class T> inline auto combinations(List<T> list, Int size) {
    require(size >= 0);
    auto advance = [=](List<Int> now) {
        Int at = size - 1;
        while (at >= 0 && now[at] == list.size - size + at) at--;
        if (at < 0) return false;
        for (Int next = now[at] + 1; at < size; at++) now[at] = next++;
        return true;
    };
    const List<Int> places = collect(range(least(size, list.size)));
    return picks<T>(places, size <= list.size, [=](Int, Int place) { return list[place]; }, advance);
}

// `combinations(list, 2)`.
template <class T> struct Couples {
    List<T> list;
    Int i, j;

    INLINE bool more() const { return j < list.size; }
    INLINE Tuple<T, T> take() {
        const auto taken = tuple(list[i], list[j]);
        if (++j == list.size) {
            j = ++i + 1;
            if (list.size > few) spend(list.size);
        }
        return taken;
    }
};

template <class T> INLINE Couples<T> couples(List<T> list) { return spend(list.size), Couples<T>{list, 0, 1}; }

template <class T> inline auto permutations(List<T> list, Int size) {
    require(size >= 0);
    // The places that are not picked follow those that are, in order.
    auto advance = [=](List<Int> now) {
        auto turn_round = [&](Int from) {
            for (Int to = list.size - 1; from < to; from++, to--) {
                const Int moved = now[from];
                now[from] = now[to];
                now[to] = moved;
            }
        };
        turn_round(size);
        Int at = list.size - 2, larger = list.size - 1;
        while (at >= 0 && now[at] > now[at + 1]) at--;
        if (at < 0) return false;
        while (now[larger] < now[at]) larger--;
        const Int moved = now[at];
        now[at] = now[larger];
        now[larger] = moved;
        return turn_round(at + 1), true;
    };
    const List<Int> places = {collect(range(list.size)).items, least(size, list.size)};
    return picks<T>(places, size <= list.size, [=](Int, Int place) { return list[place]; }, advance);
}

template <class T> inline auto permutations(List<T> list, Null) { return permutations(list, list.size); }

}  // namespace puzzle
