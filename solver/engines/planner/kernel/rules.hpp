// Operators and estimates on packed states, as tables that `packing.py` makes.
#pragma once
#include "engines/planner/kernel/basics.hpp"

namespace planning {

// Some bits of a state, and where the entries for their values start in a table.
struct Field {
    Int word, shift;
    Bits mask;
    Int offset;

    Bits of(const Bits* state) const { return state[word] >> shift & mask; }
};

struct Copy {
    Field from;
    Int word;
};

struct Operator {
    Int cost, first_copy, end_copy;
    Bits interchangeable;  // the groups that it may leave out of order
};

struct Rules {
    static constexpr Int most_operator_words = 512, largest_group = 64;
    const Field* tests;
    const Bits* passing;  // for each value of a test, the operators that it allows
    const Operator* operators;
    const Bits* writes;  // for each operator, the bits that it keeps and then those that it sets
    const Copy* copies;
    const Bits* copied;
    const Field* interchangeable;
    const Int* group_ends;
    Int words, operator_count, operator_words, test_count;  // there is at least one test

    template <class Act> [[gnu::always_inline]] void each_applicable(const Bits* state, Act act) const {
        if (operator_words == 1) {
            Bits allowed = ~Bits{0};
            for (Int at = 0; at < test_count; at++) allowed &= passing[tests[at].offset + tests[at].of(state)];
            return each_bit(allowed, 0, act);
        }
        // Larger sets are padded to whole blocks.
        using Block [[gnu::vector_size(32), gnu::aligned(8)]] = Bits;
        Block allowed[most_operator_words / 4];
        const Int blocks = operator_words / 4;
        for (Int block = 0; block < blocks; block++) allowed[block] = ~Block{};
        for (Int at = 0; at < test_count; at++) {
            const auto* row =
                reinterpret_cast<const Block*>(passing + (tests[at].offset + tests[at].of(state)) * operator_words);
            for (Int block = 0; block < blocks; block++) allowed[block] &= row[block];
        }
        for (Int block = 0; block < blocks; block++)
            for (Int word = 0; word < 4; word++) each_bit(allowed[block][word], 64 * (4 * block + word), act);
    }

    bool has_applicable(const Bits* state) const {
        bool found = false;
        each_applicable(state, [&](Int) { found = true; });
        return found;
    }

    [[gnu::always_inline]] void apply(Int number, const Bits* __restrict state, Bits* __restrict after) const {
        const Operator& own = operators[number];
        const Bits* kept = writes + 2 * number * words;
        const Copy *copy = copies + own.first_copy, *end = copies + own.end_copy;
        for (Int word = 0; word < words; word++) {
            Bits made = (state[word] & kept[word]) | kept[words + word];
            for (; copy != end && copy->word == word; copy++) made |= copied[copy->from.offset + copy->from.of(state)];
            after[word] = made;
        }
        each_bit(own.interchangeable, 0, [&](Int group) { sort_group(group, after); });
    }

    void sort_group(Int group, Bits* state) const {
        const Field* own = interchangeable + group_ends[group];
        const Int count = group_ends[group + 1] - group_ends[group];
        Bits values[largest_group];
        bool has_moved = false;
        for (Int at = 0; at < count; at++) {
            const Bits value = own[at].of(state);
            Int to = at;
            for (; to && values[to - 1] > value; to--) values[to] = values[to - 1];
            values[to] = value;
            has_moved |= to != at;
        }
        for (Int at = 0; has_moved && at < count; at++)
            state[own[at].word] ^= (own[at].of(state) ^ values[at]) << own[at].shift;
    }
};

// Its value is the sum of its fields' weights, looked up in its table if it has one. A divisor ends a group of terms.
struct Term {
    const Byte* table;
    Int first_field, end_field, divisor;
};

// The greatest of some groups' sums, each divided and rounded up.
struct Estimate {
    const Term* terms;
    const Field* fields;
    const Int* weights;
    Int term_count;

    // Tables are too large for the processor's cache, so the entries for several states are fetched together.
    void locate(const Bits* state, Int* places) const {
        for (Int at = 0; at < term_count; at++) {
            Int place = 0;
            for (Int each = terms[at].first_field; each < terms[at].end_field; each++)
                place += weights[fields[each].offset + fields[each].of(state)];
            places[at] = place;
            if (terms[at].table) __builtin_prefetch(terms[at].table + place);
        }
    }

    Int entry(Int term, Int place) const {
        const Byte* table = terms[term].table;
        return !table ? place : table[place] == dead_entry ? never : table[place];
    }

    Int bound(const Int* places) const {
        Int best = 0;
        for (Int at = 0, sum = 0; at < term_count; at++) {
            sum += entry(at, places[at]);
            if (sum >= never) return never;
            if (const Int divisor = terms[at].divisor) {
                best = larger(best, divisor == 1 ? sum : (sum + divisor - 1) / divisor);
                sum = 0;
            }
        }
        return best;
    }

    // The plain sum of the terms. It is no lower bound, but a finer guide for a beam.
    Int total(const Int* places) const {
        Int sum = 0;
        for (Int at = 0; at < term_count; at++) sum += entry(at, places[at]);
        return sum;
    }
};

}  // namespace planning
