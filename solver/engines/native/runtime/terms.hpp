// Sums whose every term depends only on a place and on the small integer there. `core/passes/sum_tables.py` finds them.
#pragma once
#include "engines/native/runtime/boards.hpp"

namespace puzzle {

struct Terms {
    static constexpr Kind kind = Kind::other;
    static constexpr Int values = 64, most_places = 1024;
    static constexpr Int largest = 1 << 24, unknown = 1LL << 40;  // so that one unknown term shows in any sum
    List<Int>* known;                                             // for each place, the term for each value
};

inline Terms new_terms() { return {&(*per_case.take<List<Int>>(1) = {})}; }

// A board's values on all the cells of some board.
template <class T> INLINE List<T> values_on(const Board<T>& board, List<Cell> cells) {
    if (has_one_grid || (cells.size && cells[0].grid == board.grid)) return board.values;
    return collect(counted(cells.size, [&](Int at) { return on_the_board(item(board, cells[at])); }));
}

INLINE List<Int> leading(List<Int> list, Int count) { return between(at_least(list, count), 0, count); }

[[gnu::noinline]] inline Int sum_term_by_term(const Terms& terms, List<Int> values, Int (*term)(Int, Int)) {
    if (values.size <= Terms::most_places && terms.known->size < values.size * Terms::values) {
        *terms.known = {per_case.take<Int>(values.size * Terms::values), values.size * Terms::values};
        for (Int& each : *terms.known) each = Terms::unknown;
    }
    Int total = 0;
    Turn turn;
    for (Int place = 0; place < values.size; place++) {
        const Int value = values[place], at = place * Terms::values + (value & (Terms::values - 1));
        const bool has_room = value >= 0 && value < Terms::values && at < terms.known->size;
        const Int found = has_room && (*terms.known)[at] != Terms::unknown ? (*terms.known)[at] : term(place, value);
        if (has_room && found > -Terms::largest && found < Terms::largest) (*terms.known)[at] = found;
        total = add(total, found);
        spend(1);
        turn.end();
    }
    return total;
}

INLINE Int tabulated_sum(const Terms& terms, List<Int> values, Int (*term)(Int, Int)) {
    if (values.size * Terms::values <= terms.known->size) {
        Int total = 0, met = 0;
        const Int* row = terms.known->items;
#pragma GCC unroll 4
        for (Int place = 0; place < values.size; place++, row += Terms::values) {
            met |= values[place];
            total += row[values[place] & (Terms::values - 1)];
        }
        if (__builtin_expect(!(met & -Terms::values) && total < Terms::unknown / 2, 1)) return total;
    }
    return sum_term_by_term(terms, values, term);
}

}  // namespace puzzle
