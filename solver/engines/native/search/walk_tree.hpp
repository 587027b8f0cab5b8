// Counting walks depth first, with a bounded table. It suits moves that use things up, so that few walks meet.
#pragma once
#include "engines/native/search/bounded_table.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules> struct WalkTree {
    using State = typename Rules::State;
    Space<Rules>& space;
    Int most_visits;
    BoundedTable table = {};  // the walks from a state, stamped with their length

    // The walks of this length that end in a goal, or -1 if they are so many, or meet so often, that layers would do
    // better. Their moves go after the first `kept` of `out.moves`.
    HOT Int walks_from(const State& state, Int length, Int kept) {
        typename Rules::Frame frame(state);
        space.visit();
        if (!length) return space.is_goal(frame) ? 1 : 0;
        const Int end = kept + space.expand(frame, kept).size;
        if (end - kept < 2) return end == kept ? 0 : walks_from(space.out.moves[kept].state, length - 1, kept);
        BoundedTable::Visit visit;
        if (table.has_left(visit, frame.state, length)) return table.spares_most ? -1 : table.value_of(visit);
        if (table.visits > most_visits) return -1;
        const Arena::Mark mark = scratch.mark();
        Int total = 0;
        for (Int at = kept; at < end; at++, scratch.release(mark)) {
            const Int count = walks_from(space.out.moves[at].state, length - 1, end);
            if (count < 0 || __builtin_add_overflow(total, count, &total)) return -1;
        }
        table.leave(visit, length, total);
        return total;
    }

    // Knuth's estimate of the size of the tree, from some random walks.
    RARE Real size_at_a_guess(Int length) {
        constexpr Int samples = 512;
        const Arena::Mark mark = scratch.mark();
        Real total = 0;
        for (Bits sample = 0, dice = 1; sample < samples; sample++, scratch.release(mark)) {
            auto moves = space.first_moves();
            Real like_it = 1;
            for (Int made = 0; made < length && moves.size; made++) {
                total += like_it *= static_cast<Real>(moves.size);
                typename Rules::Frame frame(moves[static_cast<Int>((dice = mix(dice + 1)) >> 32) % moves.size].state);
                moves = space.expand(frame);
                spend(16);
            }
        }
        return total / samples;
    }

    // The count, or -1.
    RARE Int walks(Int length) {
        if (size_at_a_guess(length) > static_cast<Real>(most_visits)) return -1;
        Int total = 0;
        for (const State& start : space.starts) {
            const Int count = walks_from(start, length, 0);
            if (count < 0 || __builtin_add_overflow(total, count, &total)) return -1;
        }
        return total;
    }
};

}  // namespace puzzle
