// A search for some route, whatever it costs. `engines/graphs/any_route.py` explains the order in which it takes
// states.
#pragma once
#include "engines/native/search/queue.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules> struct AnyRoute {
    using State = typename Rules::State;
    Space<Rules>& space;
    Nodes<State> nodes;
    Vector<unsigned> parents, newest;
    Vector<bool> is_taken;
    Queue queue;

    void enter(Int node, const State& state, Int parent) {
        if (node < parents.size) return;
        parents.push(parent);
        is_taken.push(false);
        if (space.estimate) queue.push(node, space.estimate_of(state), 0);
        else newest.push(node);
    }

    HOT List<State> route() {
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) enter(nodes.node_of(start), start.state, no_node);
        const Arena::Mark mark = scratch.mark();
        for (Int turn = 0, oldest = 0; turn < parents.size; turn++) {
            while (is_taken[oldest]) oldest++;
            Int node = oldest;
            if (turn % 2) do
                    node = space.estimate ? queue.pop() : newest[--newest.size];
                while (is_taken[node]);
            is_taken[node] = true;
            scratch.release(mark);
            space.visit();
            typename Rules::Frame frame(nodes.open(node));
            if (space.is_goal(frame)) return route_to(node);
            const auto moves = space.expand(frame);
            if constexpr (is_flat<State>) nodes.make_room(moves, nodes.try_packing(moves));
            else nodes.make_room(moves, nodes.try_packing(moves, frame.state));
            for (const auto& move : moves) enter(nodes.add(move), move.state, node);
        }
        return {};
    }

    RARE List<State> route_to(Int node) const {
        Builder<State> route;
        for (; node != no_node; node = parents[node]) route.push(nodes.state(node));
        return reversed(route.list());
    }
};

}  // namespace puzzle
