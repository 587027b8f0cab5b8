// The exact values of the nodes of a cycle, as in `engines/valuation/elimination.py`, which explains the method.
#pragma once
#include "engines/native/search/worth.hpp"

namespace puzzle {

template <class Worth> struct Elimination {
    using Number = typename Worth::Number;
    struct Term {
        Int to;
        Number weight;
    };
    // A node's worth is `total` and the weighted worths of `inside`, over all the weights.
    struct Row {
        Worth total;
        Number outside;
        Builder<Term> inside;
        Builder<unsigned> users;  // the rows that have had it inside
        Int user_count;
        Int term;  // its place, plus one, in the row at hand
        bool is_done;
    };
    Vector<Row> rows;
    Vector<Int> order;

    explicit Elimination(Int count) { rows.pad(count); }

    // Adds to the terms of a row, which must be the one at hand.
    INLINE void add_term(Int from, Int to, Number weight) {
        Builder<Term>& inside = rows[from].inside;
        Row& target = rows[to];
        if (target.term) inside.items[target.term - 1].weight = inside.items[target.term - 1].weight + weight;
        else if (to != from) {
            inside.push({to, weight}), target.users.push(from);
            target.term = inside.size, target.user_count++;
        }
    }

    INLINE void put_down(Int row) {
        for (const Term& each : rows[row].inside.list()) rows[each.to].term = 0;
    }

    HOT void eliminate(Int node) {
        Row& row = rows[node];
        Number pivot = row.outside;
        for (const Term& each : row.inside.list()) pivot = pivot + each.weight, rows[each.to].user_count--;
        if constexpr (is_same<Number, Real>)
            if (pivot < 1e-280) fail("a cycle is left too rarely for a real number");
        row.total = row.total.over(pivot), row.outside = row.outside / pivot, row.is_done = true;
        for (Term& each : row.inside.list()) each.weight = each.weight / pivot;
        for (const Int user : row.users.list()) {
            Row& other = rows[user];
            if (other.is_done) continue;
            Term* terms = other.inside.items;
            for (Int at = 0; at < other.inside.size; at++) rows[terms[at].to].term = at + 1;
            const Int place = row.term - 1;
            const Number weight = terms[place].weight;
            terms[place] = terms[--other.inside.size];
            rows[terms[place].to].term = place + 1, row.term = 0;
            other.total = other.total.plus(row.total, weight), other.outside = other.outside + weight * row.outside;
            for (const Term& each : row.inside.list()) add_term(user, each.to, weight * each.weight);
            put_down(user);
            spend(16 + other.inside.size);
        }
        order.push(node);
    }

    // Each row's `total` is then its worth. Nodes with few neighbours go first, which keeps the rows short.
    void solve() {
        for (Int most_work = 1; order.size < rows.size; most_work += most_work / 2 + 1)
            for (Int node = 0; node < rows.size; node++)
                if (!rows[node].is_done && rows[node].user_count * rows[node].inside.size <= most_work) eliminate(node);
        for (Int at = order.size; at-- > 0;) {
            Row& row = rows[order[at]];
            for (const Term& each : row.inside.list()) row.total = row.total.plus(rows[each.to].total, each.weight);
        }
    }
};

}  // namespace puzzle
