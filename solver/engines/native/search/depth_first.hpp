// A depth-first search for some route, with a bounded table. It ends where the moves only use things up.
#pragma once
#include "engines/native/search/bounded_table.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

// `is_overtaken` gives another search its turn, and says whether that one has ended. It is given the number of
// `out.moves` to leave alone.
template <class Rules, class Rival> struct DepthFirst {
    using State = typename Rules::State;
    Space<Rules>& space;
    Rival is_overtaken;
    Builder<State> route = {};  // from the goal back
    BoundedTable table = {};
    Int next_turn = 0;

    // Says whether it has tried all that lies below. If not, it has a route, was overtaken, or has gone too deep.
    HOT bool exhaust(const State& state, Int depth, Int kept) {
        typename Rules::Frame frame(state);
        if (depth > deepest_search) return false;
        if (table.visits >= next_turn) {
            // The longer this lasts, the likelier it is that the table forgets too much, so the turns come oftener.
            next_turn = table.visits + (64 >> least(table.visits >> 20, 4));
            if (is_overtaken(kept)) return false;
        }
        BoundedTable::Visit visit;
        if (table.has_left(visit, frame.state, 1)) return true;
        space.visit();
        if (space.is_goal(frame)) return route.push(frame.state), false;
        const Int end = kept + space.expand(frame, kept).size;
        const Arena::Mark mark = scratch.mark();
        for (Int at = kept; at < end; at++, scratch.release(mark))
            if (!exhaust(space.out.moves[at].state, depth + 1, end)) {
                if (route.size) route.push(frame.state);
                return false;
            }
        table.leave(visit, 1, 0);
        return true;
    }

    bool exhaust() {
        for (const State& start : space.starts)
            if (!exhaust(start, 0, 0)) return false;
        return true;
    }
};

}  // namespace puzzle
