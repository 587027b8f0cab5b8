// An exact cover with multiplicities: choose options so that each item is in as many of them as it allows.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

template <class T> List<T> zeros(Int size) {
    const auto made = blank<List<T>>(size);
    for (Int at = 0; at < size; at++) made[at] = T{};
    return made;
}

struct CoverItem {
    Int low, high;  // how often it is covered
    Int family;     // the items of one constraint have the same. Those that stand for variables have 0.

    bool is_exact() const { return low == 1 && high == 1; }
};

// Each option must have an item whose `high` is 1. It may have any other item more than once.
struct CoverProblem {
    Builder<CoverItem> items;
    Builder<List<Int>> options;

    CoverItem& item(Int number) const { return items.items[number]; }

    // For each item, the options that have it.
    List<Builder<Int>> holders() const {
        const auto found = zeros<Builder<Int>>(items.size);
        for (Int option = 0; option < options.size; option++)
            for (const Int each : options.items[option]) found[each].push(option);
        return found;
    }

    // Gives every option an exact item, on which the search can branch. Covers stay one to one with what they were,
    // but may have more options, after those that were given.
    RARE void make_exact() {
        Int families = 0;
        for (const CoverItem& each : items.list()) families = greatest(families, each.family + 1);
        const List<Builder<Int>> held = holders();
        for (Int cells = 1; cells < families; cells++)
            for (Int pieces = 0; pieces < families && !compare_areas(cells, pieces, held);) pieces++;
        for (const List<Int>& option : options.list()) {
            Int optional = -1;
            bool has_exact = false;
            for (const Int each : option) {
                has_exact |= item(each).is_exact();
                if (optional < 0 && item(each).high == 1) optional = each;
            }
            if (!has_exact) item(optional).low = 1, options.push(list_of<Int>({optional}));
        }
    }

    // If each option is of one of the `pieces`, that tells how much of the `cells` is covered. Gives whether it was
    // nearly all. The cells are then exact, and a few more options fill the gaps.
    RARE bool compare_areas(Int cells, Int pieces, List<Builder<Int>> held) {
        Int room = 0, needed = 0, smallest = 0;
        for (Int each = 0; each < held.size; each++)
            if (item(each).family == cells && held[each].size) room++, needed += item(each).low;
        const List<Int> areas = zeros<Int>(options.size), owners = zeros<Int>(options.size);
        for (Int option = 0; option < options.size; option++)
            for (const Int each : options.items[option]) {
                if (item(each).family == cells) areas[option]++;
                if (item(each).family == pieces) owners[option]++;
            }
        for (Int option = 0; option < options.size; option++)
            if (cells == pieces || (areas[option] && !owners[option])) return false;
        for (Int each = 0; each < held.size; each++) {
            if (item(each).family != pieces || !held[each].size) continue;
            Int low = most_int;  // an option of several pieces shares its area among them
            for (const Int option : held[each].list()) low = least(low, areas[option] / owners[option]);
            smallest += low * item(each).low;
        }
        bool are_single = true;
        for (Int each = 0; each < held.size; each++)
            if (item(each).family == cells && held[each].size) are_single &= item(each).high == 1;
        const Int gaps = room - smallest;
        if (!are_single || needed == room || 4 * gaps > room) return false;
        if (gaps > 0) items.push({0, gaps, -1});
        for (Int each = 0; each < held.size; each++) {
            if (item(each).family != cells || !held[each].size || item(each).low) continue;
            item(each).low = 1;
            if (gaps > 0) options.push(list_of<Int>({each, items.size - 1}));
        }
        return true;
    }

    // The items in the order for the search: exact ones, others of at most one, and the rest. The exact ones are in
    // breadth-first order, so that the search sweeps across a board with a short front.
    RARE List<Int> in_order() const {
        const List<Builder<Int>> held = holders();
        const List<bool> is_placed = zeros<bool>(items.size), is_seen = zeros<bool>(options.size);
        Builder<Int> found;
        auto place = [&](Int each) {
            if (!is_placed[each]) is_placed[each] = true, found.push(each);
        };
        auto is_cell = [&](Int each) { return item(each).is_exact() && item(each).family; };
        for (Int first = 0, done = 0; first < items.size; first++) {
            if (is_cell(first)) place(first);
            for (; done < found.size; done++)
                for (const Int option : held[found.items[done]].list()) {
                    if (is_seen[option]) continue;
                    is_seen[option] = true;
                    for (const Int each : options.items[option])
                        if (is_cell(each)) place(each);
                }
        }
        for (int kind = 0; kind < 3; kind++)
            for (Int each = 0; each < items.size; each++)
                if (kind == 2 || (kind ? item(each).high == 1 : item(each).is_exact())) place(each);
        return found.list();
    }
};

}  // namespace puzzle
