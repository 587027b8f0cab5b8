// An estimate from the planner's smaller copies of a puzzle, whose costs add up. `SmallerCopy` in
// `engines/planner/pattern_databases.py` describes one. Their tables are filled once the searches have lasted.
#pragma once
#include "engines/native/search/queue.hpp"
#include "targets/export/derived.hpp"

namespace puzzle {

template <class Frame> struct DerivedTables : Derived<Frame> {
    struct Copy {
        const Bits* weights;
        const Bits* weights_end;
        Int first;  // of its entries
    };
    static constexpr Int dead = 255, estimates_before_filling = 100000;
    Vector<Copy> copies = {};
    Vector<Byte> entries = {};  // `dead` less the cost, so that 0 is a state from which no goal can be reached
    Int divisor = 1, asked = 0;
    Int (*own_estimate)(Frame&) = nullptr;
    using Derived<Frame>::Derived;
    using Derived<Frame>::next;
    using Derived<Frame>::take;

    // Dijkstra's search back from the copy's goals.
    HOT void fill_next() {
        const Int factors = next(), first = entries.size;
        const Bits* sizes = take(factors);
        const Int first_counted = next();
        Int size = 1, digit_count = 0, digits[32], firsts[32];
        for (Int at = 0; at < factors; at++) {
            const auto own = static_cast<Int>(sizes[at]);
            firsts[at] = digit_count, size *= own, digit_count += own;
        }
        entries.pad(first + size);
        Queue queue;
        auto reach = [&](unsigned place, Int cost) {
            if (Byte& entry = entries[first + place]; dead - cost > entry)
                entry = dead - cost, queue.push(place, cost, 0);
        };
        for (Int count = next(); count; count--) reach(next(), 0);
        const Bits* weights = take(next() * (1 + this->code_count));
        copies.push({weights, this->cursor, first});
        const Int count = next(), length = 1 + factors + digit_count;
        const Bits* operators = take(count * length);
        Vector<const Bits*> by_first_digit[64];
        for (const Bits* own = operators; own < this->cursor; own += length)
            for (int digit = 0; digit < 64; digit++)
                if (own[1] >> digit & 1) by_first_digit[digit].push(own);
        while (!queue.is_empty()) {
            const Int cost = queue.best().bound;
            const unsigned place = queue.pop();
            if (entries[first + place] != dead - cost) continue;
            for (unsigned at = 0, rest = place; at < factors; rest /= static_cast<unsigned>(sizes[at++]))
                digits[at] = rest % static_cast<unsigned>(sizes[at]);
            for (const Bits* own : by_first_digit[digits[0]]) {
                unsigned after = place, is_allowed = 1, changed = 0;
                for (Int at = 0; at < factors; at++) {
                    const unsigned step = own[1 + factors + firsts[at] + digits[at]];
                    is_allowed &= own[1 + at] >> digits[at], after += step;
                    changed += at >= first_counted && step ? 1 : 0;
                }
                if (is_allowed) reach(after, least(cost + static_cast<Int>(own[0]) * changed, dead - 1));
            }
        }
    }

    Int estimate(Frame& frame) {
        if (++asked == estimates_before_filling) {
            divisor = next();
            for (Int count = next(); count; count--) fill_next();
        }
        Int total = 0;
        if (copies.size) {
            const List<Int> codes = this->codes_of(frame);
            for (const Copy& copy : copies) {
                Int place = copy.first;
                for (const Bits* own = copy.weights; own < copy.weights_end; own += 1 + this->code_count)
                    place += static_cast<Int>(own[1 + codes[static_cast<Int>(*own)]]);
                if (!entries[place]) return hopeless;
                total += dead - entries[place];
            }
        }
        return greatest((total + divisor - 1) / divisor, own_estimate ? own_estimate(frame) : 0);
    }
};

// The question with the tables as its estimate too, if they cover it. `Number` tells one query's from another's.
template <int Number, class Rules, class Frame>
Question<Rules> with_derived_tables(Question<Rules> question, Text packed, bool (*fits)(Frame&),
                                    List<Int> (*codes_of)(Frame&)) {
    static DerivedTables<Frame> tables(packed, fits, codes_of);
    tables.own_estimate = question.estimate;
    if (!tables.covers(question.starts)) return question;
    question.starts = tables.with_right_parity(question.starts);
    question.estimate = [](Frame& frame) { return tables.estimate(frame); };
    return question;
}

}  // namespace puzzle
