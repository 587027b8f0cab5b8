// The states near the goals, found with the moves that the planner turned round. All the cases share them.
#pragma once
#include "targets/export/derived.hpp"

namespace puzzle {

// A state is here a byte for each of some parts. `both_ends.hpp` says what a perimeter does.
template <class Frame> struct DerivedPerimeter : Derived<Frame> {
    static constexpr Int most_parts = 100;
    Pool states = {};
    Vector<Int> layer_ends = {};
    const Bits* parts;
    Int size, expanded = 0, credit = 0;
    bool (*goal)(Frame&) = nullptr;  // stands in for it all, in a case that it does not cover

    RARE DerivedPerimeter(Text packed, bool (*fits)(Frame&), List<Int> (*codes_of)(Frame&))
        : Derived<Frame>(packed, fits, codes_of) {
        parts = this->take(size = this->next());
        Byte state[most_parts];
        for (Int count = this->next(); count; count--) {
            for (Int at = 0; at < size; at++) state[at] = this->next();
            states.number_of(state, size);
        }
        layer_ends.push(states.size());
    }

    void expand(Int node) {
        Byte state[most_parts], before[most_parts];
        __builtin_memcpy(state, states.at(node), size);
        const Bits* at = this->cursor;
        for (Bits operators = *at++; operators; operators--) {
            const Bits* tests_end = at + 1 + 2 * *at;
            for (at++; at < tests_end && at[1] >> state[at[0]] & 1;) at += 2;
            const Bits* end = tests_end + 1 + *tests_end * (2 + this->code_count);
            if (at == tests_end) {
                __builtin_memcpy(before, state, size);
                for (at++; at < end; at += 2 + this->code_count) before[at[0]] = at[2 + state[at[1]]];
                states.number_of(before, size);
            }
            at = end;
        }
    }

    // These moves are quicker than the rules', so they are given more of the work.
    HOT Int reach(Int work, Int most) {
        if (goal) return 0;
        for (credit += 2 * work; expanded < states.size(); layer_ends.push(states.size())) {
            const Int end = states.size(), layer = end - expanded, growth = expanded ? end / expanded + 1 : 1;
            if (layer_ends.size > most || layer > credit || !ask(Request::spare_room, growth * states.bytes()))
                return layer_ends.size - 1;
            for (credit -= layer; expanded < end;) expand(expanded++);
        }
        return hopeless;
    }

    Int distance(Frame& frame) const {
        if (goal) return goal(frame) ? 0 : hopeless;
        const List<Int> codes = this->codes_of(frame);
        Byte state[most_parts];
        for (Int at = 0; at < size; at++) state[at] = codes[static_cast<Int>(parts[at])];
        const Int node = states.find(state, size);
        if (node < 0) return hopeless;
        Int found = 0;
        while (layer_ends[found] <= node) found++;
        return found;
    }

    template <class State> void note_moves(const State&, List<Successor<State>>) {}

    template <class Rules> DerivedPerimeter& perimeter(Space<Rules>& space) {
        goal = this->covers(space.starts) ? nullptr : space.goal;
        if (!goal) space.starts = this->with_right_parity(space.starts);
        return *this;
    }
};

// `Number` tells one query's from another's.
template <int Number, class Frame>
DerivedPerimeter<Frame>& derived_far_end(Text packed, bool (*fits)(Frame&), List<Int> (*codes_of)(Frame&)) {
    static DerivedPerimeter<Frame> found(packed, fits, codes_of);
    return found;
}

}  // namespace puzzle
