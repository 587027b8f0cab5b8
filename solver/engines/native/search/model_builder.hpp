// Turning the terms of the rules into constraints. `engines/native/constraint_typing.py` prints the calls.
//
// Which variables a term depends on is found by running it, for every value of those that it has been seen to read.
#pragma once
#include "engines/native/search/propagators.hpp"

namespace puzzle {

struct Posed : Problem {
    static constexpr Int largest_table = 1 << 16, largest_item = 1LL << 40, endless = 1LL << 61;
    struct Table {
        Int scope[2];
        bool is_whole;  // and is in `spare`
    };
    Int table_budget = 1 << 22;  // entries in all the tables of two variables
    bool is_refuted = false;
    Vector<Int> terms;  // the constraints that are run
    // The items of the sum, or the like, that is being gathered.
    Vector<View> items;
    bool are_all_views = true;
    Slots numbers;
    Vector<const void*> numbered;

    template <class F> Table tabulated(F value, int most) {
        Table made = {};
        for (Int at = 0, known = 0, rows = 1, columns = 1; at < rows * columns; at++) {
            variables[made.scope[0]].place = at / columns, variables[made.scope[1]].place = at % columns;
            Int found = 0;
            const bool has_value = survives([&] { found = value(); });
            const Int before = known;
            for (const Int variable : reads)
                if (variable != made.scope[0] && variable != made.scope[1]) {
                    if (known == most) return made;
                    made.scope[known++] = variable;
                }
            rows = variables[made.scope[0]].size, columns = variables[made.scope[1]].size;
            if (!has_value || (known == 2 && rows * columns > least(largest_table, table_budget))) return made;
            spare.size = at;
            spare.push(found);
            if (known > before) at = -1;
        }
        table_budget -= made.scope[1] ? spare.size : 0;
        return made.is_whole = true, made;
    }

    template <class T> T* kept(const T* first, Int size) {
        T* made = arena.take<T>(size);
        return copy_items(made, first, size), made;
    }

    // The function with its arguments, which are moved to where they last.
    template <class Result, class Frame, class... Parameter, class... Given>
    auto closure(Result (*function)(Frame&, Parameter...), const Given&... given) {
        return [function](auto... arguments) {
            return [=] {
                Frame frame(decltype(Frame::state){});
                return function(frame, arguments...);
            };
        }(Mover{arena, nowhere, true}.moved(given)...);
    }

    RARE void add(bool (*propagate)(Problem&, Constraint&), List<View> views, Int low, Int high,
                  const void* data = nullptr) {
        constraints.push({propagate, {kept(views.items, views.size), views.size}, low, high, data, false});
        for (const View& view : between(views, 0, data ? least(views.size, 1) : views.size))
            watch(view.variable, constraints.size - 1);
        enqueue(constraints.size - 1);
    }

    RARE void add_arcs(const Int (&scope)[2]) {
        const Int columns = variables[scope[1]].size;
        for (int to = 0; to < 2; to++) {
            const Int width = (variables[scope[1 - to]].size + 63) / 64, size = width * variables[scope[to]].size;
            Bits* rows = arena.take<Bits>(size);
            __builtin_memset(rows, 0, size * sizeof(Bits));
            for (Int at = 0; at < spare.size; at++) {
                const Int places[] = {at / columns, at % columns};
                rows[places[to] * width + places[1 - to] / 64] |= static_cast<Bits>(spare[at]) << places[1 - to] % 64;
            }
            View ends[] = {{scope[1 - to], nullptr}, {scope[to], nullptr}};
            add(keep_supported, {ends, 2}, 0, 0, rows);
        }
    }

    template <class F> bool add_if_small(F holds) {
        const Table table = tabulated(holds, 2);
        if (!table.is_whole) return false;
        View only = {table.scope[0], kept(spare.items, table.scope[1] ? 0 : spare.size)};
        if (table.scope[1]) add_arcs(table.scope);
        else if (only.variable) add(bound_sum, {&only, 1}, 1, 1);
        else is_refuted |= !spare[0];
        return true;
    }

    template <class F> void add_to_run(F holds) {
        // A term that fails whatever it is given is a mistake, which other terms must not hide.
        for (Int trial = 1; !survives(holds); trial++) {
            require(trial < 100);
            for (const Int each : reads)
                variables[each].place = static_cast<Int>(mix(trial << 32 | each) >> 33) % variables[each].size;
        }
        const Term term = {[](const void* closure) { return (*static_cast<const F*>(closure))(); }, kept(&holds, 1), 0,
                           nullptr, false};
        terms.push(constraints.size);
        add(check_forwards, {}, 0, 0, kept(&term, 1));
    }

    template <class F> bool add_item(F value) {
        const Table table = are_all_views ? tabulated(value, 1) : Table{};
        are_all_views = table.is_whole;
        for (const Int each : spare) are_all_views &= magnitude(each) < largest_item;
        if (are_all_views) items.push({table.scope[0], kept(spare.items, spare.size), spare_as_bits()});
        return true;
    }

    // The table as `View::ones`.
    RARE const Bits* spare_as_bits() {
        constexpr Int short_table = 4;
        for (const Int each : spare)
            if (spare.size <= short_table || static_cast<Bits>(each) > 1) return nullptr;
        Bits* bits = arena.take<Bits>(spare.size / 64 + 1);
        __builtin_memset(bits, 0, (spare.size / 64 + 1) * sizeof(Bits));
        for (Int at = 0; at < spare.size; at++) bits[at / 64] |= static_cast<Bits>(spare[at]) << at % 64;
        return bits;
    }

    // Numbers a value, from 1. Equal values get the same number.
    template <class T> Int number_of(const T& value) {
        numbers.allow(numbered.size);
        const Bits code = mix(hash(value));
        Bits& slot = numbers.find(code, [&](Int at) { return equal(*static_cast<const T*>(numbered[at]), value); });
        if (!slot) {
            const T lasting_value = Mover{arena, nowhere, false}.moved(value);
            slot = Slots::slot_for(code, numbered.size);
            numbered.push(kept(&lasting_value, 1));
        }
        return Slots::number_in(slot) + 1;
    }

    // The values that have been numbered, in the order of a set. They are what the function gives.
    template <class T, class Frame> List<T> numbered_values(T (*)(Frame&)) const {
        const auto made = blank<List<T>>(numbered.size);
        for (Int at = 0; at < made.size; at++)
            made[at] = Mover{scratch, arena, false}.moved(*static_cast<const T*>(numbered[at]));
        return set_of(made);
    }

    void forget_items() {
        items.size = 0, are_all_views = true;
        if (numbered.size) numbered.size = 0, numbers.reset(6);
    }

    // Posts the gathered items in place of the term, if they are all views and it is too large for a table.
    template <class F> bool relate(bool (*propagate)(Problem&, Constraint&), Int low, Int high, F holds) {
        are_all_views &= items.size < 1 << 20;
        if ((are_all_views && items.size > 3) || !add_if_small(holds)) {
            if (are_all_views) add(propagate, {items.items, items.size}, low, high);
            else add_to_run(holds);
        }
        return forget_items(), true;
    }
};

INLINE Posed& posed() { return *static_cast<Posed*>(problem); }

// Each takes a function of the rules, and its arguments. It gives true, so that posting goes on.
template <class... Call> bool term(const Call&... call) {
    const auto holds = posed().closure(call...);
    if (!posed().add_if_small(holds)) posed().add_to_run(holds);
    return true;
}

template <class... Call> bool number_item(const Call&... call) { return posed().add_item(posed().closure(call...)); }

template <class... Call> bool value_item(const Call&... call) {
    return posed().add_item([value = posed().closure(call...)] { return posed().number_of(value()); });
}

// The function gives a list of one value, or of none.
template <class... Call> bool optional_item(const Call&... call) {
    return posed().add_item([values = posed().closure(call...)] {
        const auto found = values();
        return found.size ? posed().number_of(found[0]) : 0;
    });
}

template <class... Call> bool sum_term(Bound low, Bound high, const Call&... call) {
    return posed().relate(bound_sum, low.is_given ? low.value : -Posed::endless,
                          high.is_given ? high.value : Posed::endless, posed().closure(call...));
}

// The last item is what the others must multiply to.
template <class... Call> bool product_term(const Call&... call) {
    Posed& all = posed();
    Int largest = 1, target = 0;
    all.are_all_views = all.are_all_views && !all.items.last().variable;
    if (all.are_all_views) target = all.items[--all.items.size].table[0];
    const Int* ranges = ranges_of(all, {all.items.items, all.items.size});
    for (Int each = 0; each < all.items.size; each++)
        all.are_all_views &= ranges[2 * each] > 0 && !__builtin_mul_overflow(largest, ranges[2 * each + 1], &largest);
    return all.relate(bound_product, target, target, all.closure(call...));
}

template <class... Call> bool different_term(const Call&... call) {
    const Int high = posed().numbered.size + 1;
    return posed().relate(high <= 64 ? keep_few_apart : keep_apart, 0, high, posed().closure(call...));
}

}  // namespace puzzle
