// Moving a value out of the scratch arena, and computing lets once.
#pragma once
#include "engines/native/runtime/convert.hpp"

namespace puzzle {

// Copies to `to` the parts of a value that are in the scratch arena or in `from`.
struct Mover {
    Arena& to;
    const Arena& from;
    bool adds_indexes;
    bool takes_all = false;                   // also what is in any other place that may not last
    const Arena::Mark* only_after = nullptr;  // just what `from` has taken since this mark
    mutable Int allowance = most_int;         // in bytes. It stops copying once this is negative.

    bool is_leaving(const void* data) const {
        if (only_after) return allowance >= 0 && from.owns(data, *only_after);
        return takes_all ? !to.owns(data) && !lasting.owns(data) : scratch.owns(data) || from.owns(data);
    }

    template <class T> T* items(T* first, Int size) const {
        if (!size || !is_leaving(first)) return size ? first : nullptr;
        allowance -= size * Int{sizeof(T)};
        T* made = to.take<T>(size);
        if constexpr (is_flat<T>) copy_items(made, first, size);
        else
            for (Int at = 0; at < size; at++) made[at] = moved(first[at]);
        return spend(size), made;
    }

    template <class K> const Index* index(List<K> keys, const Index* old) const {
        if (old && !is_leaving(old)) return old;
        return adds_indexes || old ? index_for(keys, to) : nullptr;
    }

    template <class T> T moved(T value) const {
        if constexpr (is_flat<T>) return value;
        else if constexpr (is_union<T>) return visit<T>(value, [&](const auto& one) { return as<T>(moved(one)); });
        else if constexpr (is_a<T, Kind::tuple>) {
            each_place<T::count>([&](auto i) { field<i.at>(value) = moved(field<i.at>(value)); });
        } else if constexpr (is_a<T, Kind::record>) value.fields = moved(value.fields);
        else if constexpr (is_a<T, Kind::cell_bits>) value.words = items(value.words, word_count(value));
        else if constexpr (is_a<T, Kind::board>) value.values = moved(value.values);
        else if constexpr (is_a<T, Kind::dict>) {
            value = {moved(value.keys), items(value.items, value.keys.size), index(value.keys, value.index)};
        } else {
            value.items = items(value.items, value.size);
            if constexpr (is_same<T, Set<Int>>)
                if (const Bits bits = bits_for(value)) return {value, nullptr, bits};
            if constexpr (is_a<T, Kind::set>) value.index = index<typename T::Item>(value, value.index);
        }
        return value;
    }
};

inline const Arena nowhere{};

template <class T> inline T keep(const T& value, Arena& arena) {
    if (has_one_grid && has_grid<T> && &arena == &lasting) tenancy->is_for_good = true;
    return Mover{arena, &arena == &per_case ? nowhere : per_case, true}.moved(value);
}

// The same for a value whose parts may be anywhere, as those of a function's arguments may.
template <class T> INLINE T keep_whole(const T& value, Arena& arena) {
    if (has_one_grid && has_grid<T> && &arena == &lasting) tenancy->is_for_good = true;
    return Mover{arena, nowhere, true, true}.moved(value);
}

// Carries one value through a long loop. Now and then it moves the value aside, and drops the loop's garbage.
struct Ferry {
    OwnArena homes[2];
    int home = 0;
    Arena::Mark mark = {};
    Int stamp = -1;

    template <class T> INLINE T carry(const T& value) {
        if (stamp != values_cached) {
            mark = scratch.mark();
            stamp = values_cached;
        }
        return scratch.chunk == mark.chunk || scratch.chunk == mark.chunk->next ? value : moved_aside(value);
    }

    template <class T> [[gnu::noinline]] T moved_aside(const T& value) {
        homes[home ^= 1].clear();
        const T moved = Mover{homes[home], homes[home ^ 1], false}.moved(value);
        scratch.release(mark);
        return moved;
    }

    // The loop's garbage goes too, or a series of loops would each leave some.
    template <class T> T land(T value) {
        if (stamp == values_cached && scratch.chunk != mark.chunk) value = moved_aside(value);
        return homes[home].first ? Mover{scratch, homes[home], false}.moved(value) : value;
    }
};

// Frees the garbage of a loop whose items point into that garbage. Now and then it moves the newest items aside,
// releases what the loop has taken, and brings them back. With `DropsRepeats`, the list is to become a set.
template <bool DropsRepeats> struct Compactor {
    Turn turn;
    Arena::Mark start = turn.mark;
    Int stamp = values_cached;
    Int settled;  // the number of items from before `start`

    template <class T> INLINE explicit Compactor(const Builder<T>& list) : settled(list.size) {}

    template <class T> INLINE void end(Builder<T>& list) {
        turn.end(list.stamp());
        if (__builtin_expect(scratch.chunk == start.chunk || scratch.chunk == start.chunk->next, 1)) return;
        if (stamp == values_cached) list = compacted(list, start, settled);
        *this = Compactor(list);
    }

    template <class T> RARE static Builder<T> compacted(Builder<T> list, Arena::Mark start, Int settled) {
        const Int taken = scratch.taken_since(start);
        list.earlier_stamps = list.stamp() + 1;
        if constexpr (DropsRepeats) {
            if (scratch.owns(list.items, start)) {  // it has grown, so the work is in proportion
                Distinct<T> seen;
                for (const T& item : list.list()) seen.add(item);
                list.items = seen.found.items, list.size = seen.found.size, list.room = seen.found.room;
            }
        }
        const bool is_new = scratch.owns(list.items, start);
        const Int first = is_new ? 0 : settled;
        OwnArena aside;
        const Arena::Mark beginning = aside.mark();
        // Parts that items share are copied for each, so it gives up if there is not much to gain.
        const Mover out = {aside, scratch, false, false, &start, taken / 2};
        const List<T> newest = out.moved(copy_of(between(list.list(), first, list.size)));
        if (out.allowance < 0) return list;
        scratch.release(start);
        const Mover back = {scratch, aside, false, false, &beginning};
        if (is_new) list.items = make<T>(list.room);
        for (Int at = 0; at < newest.size; at++) list.items[first + at] = back.moved(newest[at]);
        return list;
    }
};

// Takes the place of a `Builder` where only the least or the greatest item is wanted.
template <bool Greatest> struct Extreme {
    Int best = Greatest ? -most_int - 1 : most_int;
    Int size = 0;
    INLINE void push(Int item) { best = Greatest ? greatest(best, item) : least(best, item), size = 1; }
    INLINE void reserve(Int) {}
    INLINE Int stamp() const { return 0; }
    INLINE List<Int> list() { return {&best, size}; }
};

template <class T> struct Cached {
    bool is_ready;
    T value;
};

template <class T> RARE void fill(Cached<T>& cached, Arena& arena, T (*compute)()) {
    const Arena::Mark mark = scratch.mark();
    const T value = compute();
    if (!off_board) cached = {true, keep(value, arena)};
    scratch.release(mark);
    scratch.shrink();
}

template <class T> INLINE const T& stored(const Cached<T>& cached) { return require(cached.is_ready), cached.value; }

// Computes a value that no state affects on first use, and keeps it in the arena.
template <class T> INLINE const T& once(Cached<T>& cached, Arena& arena, T (*compute)()) {
    if (__builtin_expect(!cached.is_ready, 0)) fill(cached, arena, compute);
    return cached.value;
}

// What a function of a cell has given so far in this case, for the cells of one small board.
template <class T> struct ByCell {
    const Grid* grid;
    Cached<T>* results;
};

template <class T> [[gnu::noinline]] T remember(ByCell<T>& known, Cell cell, T (*compute)(Cell)) {
    constexpr Int most_cells = 1 << 16, longest = 16;
    const T found = compute(cell);
    if (!known.grid && cell.grid->size <= most_cells) {
        known = {cell.grid, per_case.take<Cached<T>>(cell.grid->size)};
        for (Int at = 0; at < cell.grid->size; at++) known.results[at].is_ready = false;
    }
    const Int place = known.grid == cell.grid && !off_board ? cell.grid->place(cell) : -1;
    if constexpr (!is_flat<T>)
        if (found.size > longest) return found;
    if (place >= 0) known.results[place] = {true, keep(found, per_case)};
    return found;
}

template <class T> INLINE T once(ByCell<T>& known, Cell cell, T (*compute)(Cell)) {
    const Int place = known.grid == cell.grid ? cell.grid->place(cell) : -1;
    return place >= 0 && known.results[place].is_ready ? known.results[place].value : remember(known, cell, compute);
}

// The same for a let that depends on the state. It stays in the scratch arena.
template <class T, class Frame> INLINE const T& once(Cached<T>& cached, Frame& frame, T (*compute)(Frame&)) {
    if (!cached.is_ready) {
        cached.value = compute(frame);
        cached.is_ready = !off_board;
        if constexpr (!is_flat<T>) values_cached++;
    }
    return cached.value;
}

}  // namespace puzzle
