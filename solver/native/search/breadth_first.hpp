// Breadth-first search. The nodes are their own queue.
#pragma once
#include "native/search/space.hpp"

namespace puzzle {

template <class Rules>
struct BreadthFirst {
    using State = typename Rules::State;
    Space<Rules>& space;
    Nodes<State> nodes;
    Int depth = 0;  // of the last state taken

    explicit BreadthFirst(Space<Rules>& space) : space(space) {
        nodes.needs_nodes = false;
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) nodes.add(start, no_node);
    }

    // The goal's node, or `no_node`.
    Int sweep(Int within, Wanted wanted) {
        const Arena::Mark mark = scratch.mark();
        for (Int node = 0, layer_end = nodes.count(); node < nodes.count(); node++) {
            if (node == layer_end) {
                depth++;
                layer_end = nodes.count();
            }
            scratch.release(mark);
            space.visit();
            typename Rules::Frame frame(nodes.open(node));
            if (wanted == Wanted::first_goal && space.is_goal(frame)) return node;
            if (depth == within) continue;
            const auto moves = space.expand(frame);
            nodes.pack(moves, frame.state);
            for (Int at = 0; at < moves.size; at++) nodes.add(moves[at], node);
        }
        return no_node;
    }
};

}  // namespace puzzle
