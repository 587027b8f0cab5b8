// Propagators. Each removes the values that its constraint rules out, and gives false if a domain is left empty.
#pragma once
#include "engines/native/search/problem.hpp"

namespace puzzle {

// `data` has a row for each value of the second view's variable, with a bit for each value of the first that allows it.
inline bool keep_supported(Problem& all, Constraint& arc) {
    const Problem::Variable& from = all.variables[arc.views[0].variable];
    const Int width = from.end - from.start - 1;
    const Bits *rows = static_cast<const Bits*>(arc.data), *left = &all.words[from.start + 1];
    return all.keep_if(arc.views[1].variable, [&](Int at) {
        for (Int word = 0; word < width; word++)
            if (rows[at * width + word] & left[word]) return true;
        return false;
    });
}

// Puts in `spare` the least and the greatest that each view can be.
inline Int* ranges_of(Problem& all, List<View> views) {
    all.spare.size = 0;
    for (const View& view : views) {
        Int low = most_int, high = -most_int;
        if (const Problem::Variable& own = all.variables[view.variable]; view.ones) {
            Bits ones = 0, zeros = 0;
            for (Int first = own.start + 1, at = 0; first + at < own.end; at++)
                ones |= all.words[first + at] & view.ones[at], zeros |= all.words[first + at] & ~view.ones[at];
            low = zeros ? 0 : 1, high = ones ? 1 : 0;
        } else
            all.each_left(view.variable,
                          [&](Int at) { low = least(low, view.table[at]), high = greatest(high, view.table[at]); });
        all.spare.push(low), all.spare.push(high);
    }
    return all.spare.items;
}

// The views add up to between `low` and `high`.
inline bool bound_sum(Problem& all, Constraint& sum) {
    const Int* ranges = ranges_of(all, sum.views);
    Int rise = sum.high, fall = -sum.low;  // how far any one may be above its least, and below its greatest
    for (Int each = 0; each < sum.views.size; each++) rise -= ranges[2 * each], fall += ranges[2 * each + 1];
    if (rise < 0 || fall < 0) return false;
    for (const View& view : sum.views) {
        const Int low = *ranges++, high = *ranges++;
        auto fits = [&](Int at) { return view.table[at] - low <= rise && high - view.table[at] <= fall; };
        if (high - low <= least(rise, fall)) continue;
        // Here `rise` or `fall` is 0, so at most one of 0 and 1 fits.
        if (!(view.ones ? all.keep_bits(view.variable, view.ones, rise > 0) : all.keep_if(view.variable, fits)))
            return false;
    }
    return true;
}

// The views, which are positive, multiply to `low`.
inline bool bound_product(Problem& all, Constraint& product) {
    const Int* ranges = ranges_of(all, product.views);
    Int smallest = 1, largest = 1, settled = 1;
    for (Int each = 0; each < product.views.size; each++) {
        const Int low = ranges[2 * each], high = ranges[2 * each + 1];
        smallest *= low, largest *= high, settled *= low == high ? low : 1;
    }
    if (smallest > product.low || largest < product.low || product.low % settled) return false;
    for (const View& view : product.views) {
        const Int low = *ranges++, high = *ranges++, rest = product.low / settled;
        auto fits = [&](Int at) {
            const Int factor = view.table[at];
            return rest % factor == 0 && smallest / low * factor <= product.low &&
                   largest / high * factor >= product.low;
        };
        if (low < high && !all.keep_if(view.variable, fits)) return false;
    }
    return true;
}

// The views give different numbers below `high`. Any of them may give 0, which stands for no item.
inline bool keep_apart(Problem& all, Constraint& group) {
    constexpr Int several = -1;
    all.spare.size = 0;
    all.spare.pad(2 * group.high);
    Int *taken_by = all.spare.items, *open_to = taken_by + group.high;  // a view's place plus one
    Int needed = 0, offered = 0, each = 0;
    for (const View& view : group.views) {
        const Int first = view.table[all.variables[view.variable].place];
        bool is_settled = true, is_needed = true;
        each++;
        all.each_left(view.variable, [&](Int at) {
            const Int number = view.table[at];
            is_settled &= number == first, is_needed &= number != 0;
            offered += number && !open_to[number];
            open_to[number] = open_to[number] && open_to[number] != each ? several : each;
        });
        if (is_needed) needed++;
        if (!is_settled || !first) continue;
        if (taken_by[first]) return false;
        taken_by[first] = each;
    }
    if (offered < needed) return false;
    each = 0;
    for (const View& view : group.views) {
        Int must = 0;  // when none can be spared, a number that no other can give
        each++;
        if (all.left(view.variable) == 1 && taken_by[view.table[all.variables[view.variable].place]] == each) continue;
        if (offered == needed)
            all.each_left(view.variable, [&](Int at) {
                must = view.table[at] && open_to[view.table[at]] == each ? view.table[at] : must;
            });
        auto fits = [&](Int at) {
            const Int number = view.table[at];
            return must ? number == must : !taken_by[number] || taken_by[number] == each;
        };
        if (!all.keep_if(view.variable, fits)) return false;
    }
    return true;
}

// The same where `high` is at most 64, so that a set of numbers is one word.
inline bool keep_few_apart(Problem& all, Constraint& group) {
    constexpr Bits no_item = 1;
    Bits taken = 0, once = 0, twice = 0;
    Int needed = 0;
    all.spare.size = 0;
    for (const View& view : group.views) {
        Bits numbers = 0;
        all.each_left(view.variable, [&](Int at) { numbers |= 1ULL << view.table[at]; });
        all.spare.push(static_cast<Int>(numbers));
        twice |= once & numbers, once |= numbers;
        if (numbers & no_item) continue;
        needed++;
        if (numbers & (numbers - 1)) continue;
        if (taken & numbers) return false;
        taken |= numbers;
    }
    const Int offered = __builtin_popcountll(once & ~no_item);
    if (offered < needed) return false;
    const Bits lonely = offered == needed ? once & ~twice & ~no_item : 0;
    const Int* open = all.spare.items;
    for (const View& view : group.views) {
        const Bits numbers = *open++, must = numbers & lonely, kept = must ? must : numbers & ~taken;
        if (must & (must - 1)) return false;
        if (kept == numbers || !(numbers & (numbers - 1))) continue;
        if (!all.keep_if(view.variable, [&](Int at) { return kept >> view.table[at] & 1; })) return false;
    }
    return true;
}

// A table of up to 64 allowed rows. Each view gives, for a value, a bit for each row that has it.
inline bool keep_allowed(Problem& all, Constraint& table) {
    Int rows = -1;
    for (const View& view : table.views) {
        Int own = 0;
        all.each_left(view.variable, [&](Int at) { own |= view.table[at]; });
        rows &= own;
    }
    for (const View& view : table.views)
        if (!all.keep_if(view.variable, [&](Int at) { return (view.table[at] & rows) != 0; })) return false;
    return true;
}

// Any other term is run. It watches each variable that it has ever read, and is tried for each value of the last
// that is open. `low` and `high` are two that were open when it was last run.
struct Term {
    bool (*holds)(const void*);
    const void* closure;
    Int room;
    View* views;
    bool has_failed;
    Int runs = 0, next_review = 64;
};

INLINE Term& term_of(const Constraint& constraint) { return *static_cast<Term*>(const_cast<void*>(constraint.data)); }

// Whether the term is false. One that fails rules nothing out, and is an error only if nothing else does.
inline bool is_false(Problem& all, Constraint& constraint, Int& open_count) {
    Term& term = term_of(constraint);
    bool holds = true;
    term.runs++;
    term.has_failed |= !all.survives([&] { holds = term.holds(term.closure); });
    const Int read = all.evaluations;
    Int known = 0;
    for (const View& view : constraint.views) known += all.variables[view.variable].read_at == read;
    if (known < all.reads.size) {
        for (const View& view : constraint.views) all.variables[view.variable].read_at = 0;
        if (term.room < constraint.views.size + all.reads.size) {
            term.views = all.arena.take<View>(term.room = 2 * constraint.views.size + all.reads.size);
            copy_items(term.views, constraint.views.items, constraint.views.size);
            constraint.views.items = term.views;
        }
        for (const Int variable : all.reads)
            if (all.variables[variable].read_at)
                constraint.views[constraint.views.size++] = {variable, nullptr},
                all.watch(variable, &constraint - all.constraints.items);
    }
    open_count = constraint.low = constraint.high = 0;
    for (const Int variable : all.reads)
        if (all.left(variable) > 1) open_count++, constraint.high = constraint.low, constraint.low = variable;
    return !holds;
}

// Turns a term into a table, if that takes no more runs than it has had so far. It is left as it is if it ever fails,
// reads any other variable, or allows too many rows.
RARE inline void tabulate(Problem& all, Constraint& constraint, Term& term) {
    Int size = 1, entries = 0, rows = 0;
    term.next_review = 2 * term.runs;
    for (const View& view : constraint.views) {
        entries += all.variables[view.variable].size;
        size *= all.variables[view.variable].size;
        if (size > term.runs) return;
    }
    Vector<Int> tables, places;
    tables.pad(entries);
    for (const View& view : constraint.views) places.push(all.variables[view.variable].place);
    bool is_whole = entries > 0;
    for (Int row = 0; row < size && is_whole; row++) {
        Int rest = row, known = 0, first = 0;
        for (const View& view : constraint.views) {
            Problem::Variable& own = all.variables[view.variable];
            own.place = rest % own.size, rest /= own.size;
        }
        bool holds = false;
        is_whole = all.survives([&] { holds = term.holds(term.closure); }) && (!holds || rows < 64);
        for (const View& view : constraint.views) {
            const Problem::Variable& own = all.variables[view.variable];
            if (own.read_at == all.evaluations) known++;
            if (holds && is_whole) tables[first + own.place] |= static_cast<Int>(1ULL << rows);
            first += own.size;
        }
        is_whole &= known == all.reads.size;
        if (holds) rows++;
    }
    for (Int at = 0; at < places.size; at++) all.variables[constraint.views[at].variable].place = places[at];
    if (!is_whole) return;
    Int* table = all.arena.take<Int>(entries);
    copy_items(table, tables.items, entries);
    for (View& view : constraint.views) view.table = table, table += all.variables[view.variable].size;
    constraint.propagate = keep_allowed;
}

inline bool check_forwards(Problem& all, Constraint& constraint) {
    if (Term& term = term_of(constraint); __builtin_expect(term.runs > term.next_review, 0)) {
        tabulate(all, constraint, term);
        return constraint.propagate(all, constraint);
    }
    if (all.left(constraint.low) > 1 && all.left(constraint.high) > 1) return true;
    Int open_count;
    const bool is_broken = is_false(all, constraint, open_count);
    if (open_count != 1) return open_count || !is_broken;
    const Int last = constraint.low;
    const bool is_open = all.keep_if(last, [&](Int at) {
        all.variables[last].place = at;
        return !is_false(all, constraint, open_count) || open_count > 1;
    });
    constraint.high = 0;
    return is_open;
}

}  // namespace puzzle
