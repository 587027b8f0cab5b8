// A search for some route, whatever it costs. `engines/graphs/any_route.py` explains the order in which it takes
// states. One that lasts, and has no estimate, gives most of its time to a depth-first search.
#pragma once
#include "engines/native/search/depth_first.hpp"
#include "engines/native/search/queue.hpp"

namespace puzzle {

template <class Rules> struct AnyRoute {
    using State = typename Rules::State;
    Space<Rules>& space;
    Nodes<State> nodes;
    Vector<unsigned> parents, newest;
    Vector<bool> is_taken;
    Queue queue;
    Int turn = 0, oldest = 0, goal = no_node;

    void enter(Int node, const State& state, Int parent) {
        if (node < parents.size) return;
        parents.push(parent);
        is_taken.push(false);
        if (space.estimate) queue.push(node, space.estimate_of(state), 0);
        else newest.push(node);
    }

    // Takes one state, and says whether the search is over. The first `kept` of `out.moves` are left alone.
    HOT bool step(Int kept) {
        if (turn == parents.size) return true;
        while (is_taken[oldest]) oldest++;
        Int node = oldest;
        if (turn++ % 2) do
                node = space.estimate ? queue.pop() : newest[--newest.size];
            while (is_taken[node]);
        is_taken[node] = true;
        const Arena::Mark mark = scratch.mark();
        space.visit();
        typename Rules::Frame frame(nodes.open(node));
        if (space.is_goal(frame)) return goal = node, true;
        const auto moves = space.expand(frame, kept);
        if constexpr (is_flat<State>) nodes.make_room(moves, nodes.try_packing(moves));
        else nodes.make_room(moves, nodes.try_packing(moves, frame.state));
        for (const auto& move : moves) enter(nodes.add(move), move.state, node);
        scratch.release(mark);
        return false;
    }

    RARE List<State> route() {
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) enter(nodes.node_of(start), start.state, no_node);
        bool is_over = false;
        while (!is_over && (space.estimate || parents.size < few_states)) is_over = step(0);
        if (!is_over) {
            // This search goes on while it has room, since the other may be lost in a vast part that has no goal.
            bool has_room = true;
            auto take_turn = [&](Int kept) {
                if (has_room && turn % 1024 == 0) has_room = ask(Request::spare_room, 2 * nodes.bytes());
                return is_over = has_room && step(kept);
            };
            DepthFirst<Rules, decltype(take_turn)> deep = {space, take_turn};
            if (deep.exhaust() || deep.route.size) return reversed(deep.route.list());
        }
        while (!is_over) is_over = step(0);
        return route_to(goal);
    }

    RARE List<State> route_to(Int node) const {
        Builder<State> route;
        for (; node != no_node; node = parents[node]) route.push(nodes.state(node));
        return reversed(route.list());
    }
};

}  // namespace puzzle
