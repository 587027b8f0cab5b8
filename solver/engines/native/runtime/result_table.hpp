// The remembered results of one function, by its arguments.
//
// They start in a hash table. Where the arguments are all numbers and fill enough of a box, as in most dynamic
// programming, the results move to an array with a slot for each point of that box.
#pragma once
#include "engines/native/runtime/wire.hpp"

namespace puzzle {

enum class Progress : Byte { unknown, running, off_board, known };

template <class T> struct Memoised {
    Progress step;
    T value;

    INLINE Progress progress() const { return step; }
    INLINE bool is_known() const { return step == Progress::known; }
    INLINE T result() const { return value; }
    INLINE void mark(Progress now) { step = now; }
    INLINE void finish(const T& found) { step = Progress::known, value = found; }
};

// An integer and its progress share a word, at the price of the three least integers.
template <> struct Memoised<Int> {
    Bits code;

    INLINE Progress progress() const { return is_known() ? Progress::known : static_cast<Progress>(code); }
    INLINE bool is_known() const { return code >= static_cast<Bits>(Progress::known); }
    INLINE Int result() const { return static_cast<Int>(code ^ 1ULL << 63); }
    INLINE void mark(Progress now) { code = static_cast<Bits>(now); }
    INLINE void finish(Int found) { code = static_cast<Bits>(found) ^ 1ULL << 63, refuse_overflow(!is_known()); }
};

// How many numbers stand for a value of the type. It is negative if no fixed count of them does.
template <class T> inline constexpr int axes_of = is_raw<T> ? 1 : is_a<T, Kind::cell> && has_one_grid ? 2 : -1000;
template <class... T> inline constexpr int axes_of<Tuple<T...>> = (axes_of<T> + ... + 0);

template <class T> INLINE void write_axes(const T& value, Int*& next) {
    if constexpr (is_counted<T>) each_place<T::count>([&](auto i) INLINED { write_axes(field<i.at>(value), next); });
    else if constexpr (is_a<T, Kind::character>) *next++ = value.code;
    else *next++ = static_cast<Int>(value);
}

template <int Axes> struct Bounds {
    Int low[Axes];
    Bits extent[Axes];

    // The point's place in the box, with the last axis running fastest, or -1.
    INLINE Int place(const Int* point) const {
        Bits found = 0;
        const bool is_inside = all_places<Axes>([&](auto i) INLINED {
            const Bits offset = static_cast<Bits>(point[i.at]) - low[i.at];
            found = found * extent[i.at] + offset;
            return offset < extent[i.at];
        });
        return is_inside ? static_cast<Int>(found) : -1;
    }

    // Stops counting at `most_items`.
    Int volume() const {
        Int found = 1;
        for (const Bits each : extent)
            if (__builtin_mul_overflow(found, each, &found) || found > most_items) return most_items;
        return found;
    }
};

// All zeros is an empty one. `Key` is the tuple of the arguments.
template <class Result, class Key> struct ResultTable {
    using Entry = Memoised<Result>;
    static constexpr bool is_numeric = axes_of<Key> > 0;
    static constexpr int axes = is_numeric ? axes_of<Key> : 1;

    struct Hashed {
        Pool keys;
        Vector<Entry> entries;
        Int next_review;  // of whether the entries would fit a box
    };

    Entry* box;
    Bounds<axes> bounds;
    Hashed* hashed;
    Int count;
    Int changes;  // a pointer to an entry is good for as long as this stays the same

    INLINE Entry* in_box(const Key& key) const {
        if constexpr (is_numeric) {
            Int point[axes], *next = point;
            write_axes(key, next);
            if (const Int place = bounds.place(point); place >= 0) return box + place;
        }
        return nullptr;
    }

    INLINE Entry* entry(const Key& key) {
        Entry* found = in_box(key);
        return found ? found : outside_box(key);
    }

    [[gnu::noinline]] Entry* outside_box(const Key& key) {
        if (!hashed) __builtin_memset(static_cast<void*>(hashed = lasting.take<Hashed>(1)), 0, sizeof(Hashed));
        Int number;
        if constexpr (is_numeric) {
            if (hashed->keys.size() >= hashed->next_review + 16) return review(), entry(key);
            Int point[axes], *next = point;
            write_axes(key, next);
            number = hashed->keys.number_of(point, sizeof point);
        } else {
            const Arena::Mark mark = scratch.mark();
            Writer written{false};
            written.write(key);
            number = hashed->keys.number_of(written.bytes.items, written.bytes.size);
            scratch.release(mark);
        }
        if (number == hashed->entries.size) {
            if (number == hashed->entries.room) changes++;
            hashed->entries.push({});
        }
        return &hashed->entries[number];
    }

    const Int* hashed_point(Int number) const { return reinterpret_cast<const Int*>(hashed->keys.at(number)); }

    // The box that holds 0 and every key. A side that has to move out goes at least half as far again.
    Bounds<axes> wanted() const {
        Bounds<axes> found;
        for (int axis = 0; axis < axes; axis++) {
            const Int old_low = bounds.low[axis], old_end = old_low + static_cast<Int>(bounds.extent[axis]);
            const Int slack = (old_end - old_low) / 2;
            Int low = old_low, end = old_end;
            for (Int number = 0; number < hashed->keys.size(); number++) {
                const Int at = hashed_point(number)[axis];
                if (at < low) low = at < -most_items ? -most_items : least(at, old_low - slack);
                if (at >= end) end = at > most_items ? most_items : at < old_end + slack ? old_end + slack : at + 1;
            }
            found.low[axis] = low, found.extent[axis] = end - low;
        }
        return found;
    }

    // Moves every entry to a larger box, unless that would take several times the memory that hashing does.
    RARE void review() {
        const Bounds<axes> wider = wanted();
        const Int volume = wider.volume(), bytes = volume * Int{sizeof(Entry)};
        hashed->next_review = 2 * hashed->keys.size();
        if (bytes > count * (bytes < 128 * megabyte ? 256 : 64)) return;
        Vector<Entry> made;
        made.zeros(volume);
        const Int row = static_cast<Int>(bounds.extent[axes - 1]);
        for (Int start = 0, size = bounds.volume(); start < size; start += row) {
            Int point[axes];
            for (Int axis = axes - 1, rest = start; axis >= 0; rest /= static_cast<Int>(bounds.extent[axis--]))
                point[axis] = bounds.low[axis] + rest % static_cast<Int>(bounds.extent[axis]);
            copy_items(&made[wider.place(point)], box + start, row);
        }
        for (Int number = 0; number < hashed->keys.size(); number++)
            made[wider.place(hashed_point(number))] = hashed->entries[number];
        const Int entries = count;
        forget();
        box = made.items, made.items = nullptr;
        bounds = wider, count = entries;
        hashed->next_review = volume / 256;
    }

    [[gnu::noinline]] void forget() {
        discard(box);
        if (hashed) hashed->~Hashed(), __builtin_memset(static_cast<void*>(hashed), 0, sizeof(Hashed));
        box = nullptr, bounds = {}, count = 0;
        changes++;
    }
};

}  // namespace puzzle
