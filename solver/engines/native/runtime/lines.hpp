// Lines of places on a board or in a list, as a bit for each place. `core/passes/line_masks.py` finds their uses.
#pragma once
#include "engines/native/runtime/boards.hpp"

namespace puzzle {

struct Masks {
    static constexpr Kind kind = Kind::other;
    List<Bits> lines;  // none, if they cannot be had as bits
    const Grid* grid;
    Int size;  // of the shortest list that has all their places
};

template <class T> RARE Masks masks_of(List<List<T>> lines) {
    Masks made = {{per_case.take<Bits>(lines.size), 0}, nullptr, 0};
    for (const List<T>& line : lines) {
        Bits mask = 0;
        for (const T& each : line) {
            Int place = -1;
            if constexpr (is_same<T, Int>) place = each;
            else if (!made.grid || made.grid == each.grid) made.grid = each.grid, place = made.grid->place(each);
            if (place < 0 || place > 63) return {};
            mask |= 1ULL << place, made.size = greatest(made.size, place + 1);
        }
        if (!mask) return {};
        made.lines[made.lines.size++] = mask;
    }
    return made;
}

template <class T> INLINE bool masks_fit(const Masks& masks, List<T> list) {
    return masks.lines.size && masks.size <= list.size;
}

template <class T> INLINE bool masks_fit(const Masks& masks, const Board<T>& board) {
    return masks.lines.size && masks.grid == board.grid;
}

template <class T, class Mark> INLINE bool fills_a_line(const Masks& masks, List<T> list, const Mark& mark) {
    Bits others = 0;
#pragma GCC unroll 4
    for (Int at = masks.size - 1; at >= 0; at--) others = 2 * others + !equal(list[at], mark);
#pragma GCC unroll 4
    for (Int at = 0; at < masks.lines.size; at++)
        if (!(masks.lines[at] & others)) return true;
    return spend(masks.lines.size), false;
}

template <class T, class Mark> INLINE bool fills_a_line(const Masks& masks, const Board<T>& board, const Mark& mark) {
    return fills_a_line(masks, board.values, mark);
}

}  // namespace puzzle
