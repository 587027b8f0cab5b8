// Which pairs of facts may hold together in a state that can be reached: the h^2 test of planners.
#pragma once
#include "engines/planner/kernel/basics.hpp"

namespace planning {

// `rows` has a set of facts for each fact, which is in its own row once it is reached.
struct Pairs {
    static constexpr Int most_words = 64;
    Bits* rows;
    const Int* first_facts;  // of each variable, and then their count
    const Bits* sets;        // for each operator, the facts that it allows and then those that it leaves alone
    // For each operator, from its entry in `starts`: a count and its tested variables, a count and the facts that it
    // sets, and a count and pairs of a fact and one that it is copied to.
    const Int* lists;
    const Int* starts;
    Int words, variable_count;

    Bits* row(Int fact) const { return rows + fact * words; }
    static bool has(const Bits* facts, Int fact) { return facts[fact >> 6] >> (fact & 63) & 1; }
    static void put(Bits* facts, Int fact) { facts[fact >> 6] |= Bits{1} << (fact & 63); }

    // Says whether the operators from `first` to `end` add a pair.
    bool extend(Int first, Int end) const {
        bool has_grown = false;
        for (Int number = first; number < end; number++) has_grown |= apply(number);
        return has_grown;
    }

  private:
    bool apply(Int number) const {
        const Bits *allowed = sets + 2 * number * words, *untouched = allowed + words;
        const Int *tested = lists + starts[number], *constants = tested + 1 + *tested;
        const Int* copies = constants + 1 + *constants;
        Bits possible[most_words] = {}, partners[most_words], after[most_words];
        for (Int word = 0; word < words; word++) possible[word] = allowed[word];
        for (Int at = 1; at <= *tested; at++) {
            for (Int word = 0; word < words; word++) partners[word] = 0;
            for (Int fact = first_facts[tested[at]]; fact < first_facts[tested[at] + 1]; fact++)
                for (Int word = 0; has(allowed, fact) && word < words; word++) partners[word] |= row(fact)[word];
            for (Int word = 0; word < words; word++) possible[word] &= partners[word];
        }
        for (Int at = 1; at <= *tested; at++) {
            bool is_met = false;
            for (Int fact = first_facts[tested[at]]; fact < first_facts[tested[at] + 1]; fact++)
                is_met |= has(possible, fact);
            if (!is_met) return false;
        }
        auto image = [&](const Bits* before) {
            for (Int word = 0; word < words; word++) after[word] = before[word] & untouched[word];
            for (Int at = 1; at <= *constants; at++) put(after, constants[at]);
            for (Int at = 0; at < *copies; at++)
                if (has(before, copies[1 + 2 * at])) put(after, copies[2 + 2 * at]);
        };
        bool has_grown = false;
        image(possible);
        for (Int at = 1; at <= *constants; at++) has_grown |= join(constants[at], after);
        for (Int at = 0; at < *copies; at++) {
            const Int source = copies[1 + 2 * at];
            if (!has(possible, source)) continue;
            for (Int word = 0; word < words; word++) partners[word] = possible[word] & row(source)[word];
            image(partners);
            has_grown |= join(copies[2 + 2 * at], after);
        }
        return has_grown;
    }

    bool join(Int fact, const Bits* others) const {
        bool has_grown = false;
        for (Int word = 0; word < words; word++) {
            const Bits fresh = others[word] & ~row(fact)[word];
            row(fact)[word] |= fresh;
            each_bit(fresh, 64 * word, [&](Int other) { put(row(other), fact); });
            has_grown |= fresh != 0;
        }
        return has_grown;
    }
};

}  // namespace planning
