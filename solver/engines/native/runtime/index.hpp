// Finding a value among the members of a set or the keys of a dict.
#pragma once
#include "engines/native/runtime/compare.hpp"

namespace puzzle {

constexpr Int few = 8;  // up to this many are looked at one by one

// A slot holds a place plus one. A direct index has a slot for each number, or each letter, from `first` on; or for
// each cell of a box.
struct Index {
    enum Keys : Byte { hashed, numbers, characters, cells };
    unsigned* slots;
    Int size;
    Int first;
    int shift;
    Keys keys;
    Int top, width;  // of the box, whose left is `first`

    template <class K, class Wanted> INLINE unsigned& slot(const K* known, const Wanted& wanted) const {
        for (Int at = static_cast<Int>(mix(hash(wanted)) >> shift);; at = (at + 1) & (size - 1))
            if (!slots[at] || equal(known[slots[at] - 1], wanted)) return slots[at];
    }

    INLINE Int direct(Int key) const {
        const Bits at = static_cast<Bits>(key) - first;
        return at < static_cast<Bits>(size) ? static_cast<Int>(slots[at]) - 1 : -1;
    }

    INLINE Int direct(Int x, Int y) const {
        const Bits column = static_cast<Bits>(x) - first, row = static_cast<Bits>(y) - top;
        const bool is_near = column < static_cast<Bits>(width) && row < static_cast<Bits>(size);
        return is_near ? direct(first + static_cast<Int>(row * width + column)) : -1;
    }
};

inline Index* new_index(Arena& arena, Int size) {
    Index* made = arena.take<Index>(1);
    *made = {arena.take<unsigned>(size), size, 0, 65 - width_of(size), Index::hashed, 0, 0};
    __builtin_memset(made->slots, 0, size * sizeof(unsigned));
    return made;
}

inline Index* hashed_index(Arena& arena, Int count) {
    require(count < 1LL << 31);
    return new_index(arena, 2LL << width_of(count));
}

template <class T> inline constexpr bool is_pair = is_a<T, Kind::cell> || is_same<T, Tuple<Int, Int>>;

// A direct index of cells or pairs, or none if they are far apart.
template <class K> const Index* index_in_box(List<K> keys, Arena& arena) {
    constexpr Int far = 1 << 30;
    Int left = far, right = -far, top = far, bottom = -far;
    for (const K& key : keys) {
        const Int x = field<0>(key), y = field<1>(key);
        if (x < -far || x > far || y < -far || y > far) return nullptr;
        left = x < left ? x : left, right = x > right ? x : right;
        top = y < top ? y : top, bottom = y > bottom ? y : bottom;
    }
    const Int width = right - left + 1, size = width * (bottom - top + 1);
    if (size > 64 * keys.size || size > 1024 + 8 * keys.size) return nullptr;
    Index* made = new_index(arena, size);
    made->first = left, made->top = top, made->width = width, made->keys = Index::cells;
    for (Int at = 0; at < keys.size; at++)
        made->slots[(field<1>(keys[at]) - top) * width + field<0>(keys[at]) - left] = at + 1;
    return made;
}

// The quickest index for these different keys, or none if they are few.
template <class K> [[gnu::noinline]] const Index* index_for(List<K> keys, Arena& arena) {
    if constexpr (is_a<K, Kind::integer, Kind::character, Kind::text>) {
        auto key_of = [](const K& key) -> Int {
            if constexpr (is_number<K>) return key;
            else return letters(key).size == 1 ? letters(key)[0].code : -most_int;
        };
        Int low = most_int, high = -most_int;
        for (const K& key : keys) {
            low = key_of(key) < low ? key_of(key) : low;
            high = key_of(key) > high ? key_of(key) : high;
        }
        if (low <= high && low > -most_items && high < most_items && high - low < 256 + 4 * keys.size) {
            Index* made = new_index(arena, high - low + 1);
            made->first = low;
            made->keys = is_number<K> ? Index::numbers : Index::characters;
            for (Int at = 0; at < keys.size; at++) made->slots[key_of(keys[at]) - low] = at + 1;
            return made;
        }
    }
    if constexpr (is_pair<K>)
        if (const Index* made = keys.size > 2 ? index_in_box(keys, arena) : nullptr) return made;
    if (keys.size <= few) return nullptr;
    Index* made = hashed_index(arena, keys.size);
    for (Int at = 0; at < keys.size; at++) made->slot(keys.items, keys[at]) = at + 1;
    return made;
}

// The place of the key that equals `wanted`, or -1.
template <class K, class Wanted> INLINE Int place_of(List<K> keys, const Index* index, const Wanted& wanted) {
    if (index) {
        if constexpr (is_number<K> && is_number<Wanted>)
            if (index->keys == Index::numbers) return index->direct(wanted);
        if constexpr (is_text<K> && is_a<Wanted, Kind::character>)
            if (index->keys == Index::characters) return index->direct(wanted.code);
        if constexpr (is_text<K> && is_a<Wanted, Kind::text>)
            if (index->keys == Index::characters) return wanted.size == 1 ? index->direct(wanted[0].code) : -1;
        if constexpr (is_pair<Wanted>)
            if (index->keys == Index::cells) return index->direct(field<0>(wanted), field<1>(wanted));
        if constexpr (is_same<Wanted, List<Int>>)
            if (index->keys == Index::cells) return wanted.size == 2 ? index->direct(wanted[0], wanted[1]) : -1;
        if (index->keys == Index::hashed) return static_cast<Int>(index->slot(keys.items, wanted)) - 1;
        if constexpr (is_union<Wanted>)
            return visit<Int>(wanted, [&](const auto& one) { return place_of(keys, index, one); });
    }
    if (keys.size > 256) spend(keys.size);
    for (Int at = 0; at < keys.size; at++)
        if (equal(keys[at], wanted)) return at;
    return -1;
}

// Gathers values, keeping the first of those that are equal.
template <class T> struct Distinct {
    Builder<T> found;
    Index* index = nullptr;

    // The value's place. It is `size - 1` if the value is new.
    Int add(const T& value) {
        if (found.size < few) {
            if (const Int at = place_of(found.list(), nullptr, value); at >= 0) return at;
            return found.push(value), found.size - 1;
        }
        if (!index || 2 * found.size >= index->size) {
            index = hashed_index(scratch, 2 * found.size);
            for (Int at = 0; at < found.size; at++) index->slot(found.items, found.items[at]) = at + 1;
        }
        unsigned& slot = index->slot(found.items, value);
        if (!slot) {
            found.push(value);
            slot = found.size;
        }
        return slot - 1;
    }
};

}  // namespace puzzle
