// A state variable that is a set of cells on a small board, as a bit for each cell of the board's box.
//
// Only the commonest operations work on it: `as<Set<Cell>>` serves the rest. A set that does not fit stops the run,
// and the rules are built again without it. An export, which has one grid and one build, lists such a set instead.
#pragma once
#include "engines/native/runtime/grids.hpp"
#include "engines/native/runtime/sets.hpp"

namespace puzzle {

constexpr Int most_cell_bits = 1024;

INLINE Int word_count(const Grid* grid) { return grid ? (grid->box.width * grid->box.height + 63) / 64 : 0; }
INLINE bool is_listed(const CellBits& set) { return !has_python && __builtin_expect(set.is_listed, 0); }
INLINE Int word_count(const CellBits& set) { return is_listed(set) ? set.size : word_count(set.grid); }

INLINE bool has_bit(const CellBits& set, Int place) { return place >= 0 && set.words[place >> 6] >> (place & 63) & 1; }

INLINE bool is_in(Cell cell, const CellBits& set) {
    if (!is_listed(set)) return set.size && has_bit(set, set.grid->place_in_box(cell));
    for (Int at = 0; at < set.size; at++)
        if (set.words[at] == cell.both()) return true;
    return false;
}

INLINE CellBits toggled(const CellBits& set, Int place, int change) {
    const unsigned last = (set.grid->box.width * set.grid->box.height - 1U) / 64;
    Bits* words = make<Bits>(last + 1);
    words[0] = set.words[0];
#pragma GCC unroll 1
    for (unsigned at = last; at; at--) words[at] = set.words[at];
    words[place >> 6] = set.words[place >> 6] ^ 1ULL << (place & 63);
    return {set.grid, words, set.size + change};
}

RARE inline CellBits listed(List<Cell> members) {
    if (has_python) stop(Status::needs_general_sets);
    Bits* words = make<Bits>(members.size);
    for (Int at = 0; at < members.size; at++) words[at] = members[at].both();
    return {members[0].grid, words, static_cast<int>(members.size), true};
}

[[gnu::noinline]] inline CellBits cell_bits(List<Cell> members) {
    if (!members.size) return {};
    const Grid* grid = members[0].grid;
    if (static_cast<Int>(grid->box.width) * grid->box.height > most_cell_bits) return listed(members);
    Bits* words = make<Bits>(word_count(grid));
    for (Int at = 0; at < word_count(grid); at++) words[at] = 0;
    for (const Cell cell : members) {
        const Int place = grid->place_in_box(cell);
        if (place < 0 || cell.grid != grid) return listed(members);
        words[place >> 6] |= 1ULL << (place & 63);
    }
    return {grid, words, static_cast<int>(members.size)};
}

INLINE CellBits without_member(const CellBits& set, Cell cell) {
    if constexpr (!has_python)
        if (is_listed(set)) return cell_bits(without_member(members_of(set), cell));
    return is_in(cell, set) ? toggled(set, set.grid->place_in_box(cell), -1) : set;
}

INLINE CellBits with_member(const CellBits& set, Cell cell) {
    if (!set.size) return cell_bits({&cell, 1});
    const Int place = set.grid->place_in_box(cell);
    if constexpr (!has_python)
        if (is_listed(set) || place < 0) return listed(with_member(members_of(set), cell));
    if (has_bit(set, place)) return set;
    if (place < 0 || cell.grid != set.grid) stop(Status::needs_general_sets);
    return toggled(set, place, 1);
}

inline Set<Cell> members_of(const CellBits& set) {
    const auto made = blank<Set<Cell>>(set.size);
    for (Int at = 0; is_listed(set) && at < set.size; at++)
        made[at] = {{static_cast<int>(set.words[at]), static_cast<int>(set.words[at] >> 32)}, set.grid};
    for (Int word = 0, found = 0; !is_listed(set) && found < set.size; word++)
        for (Bits bits = set.words[word]; bits; bits &= bits - 1) {
            const Box& box = set.grid->box;
            const auto place = static_cast<unsigned>(64 * word + __builtin_ctzll(bits));
            made[found++] = {
                {box.left + static_cast<int>(place % box.width), box.top + static_cast<int>(place / box.width)},
                set.grid};
        }
    return made;
}

}  // namespace puzzle
