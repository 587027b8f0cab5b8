// Naming the moves of a route that was found, and following one that is given, as `engines/graphs/routes.py` does.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class State> struct Route {
    Builder<State> states;
    Builder<Text> labels;
    Builder<Int> costs;
    bool is_legal = true;
    bool is_in_doubt = false;  // there is a warning or an error to give, which only Python can word

    Int cost() const { return sum(costs.list(), 0); }
    State final() const { return states.items[states.size - 1]; }

    RARE void push(const Successor<State>& move, Text label) {
        states.push(move.state);
        labels.push(label);
        costs.push(move.cost);
    }
};

// The first of the cheapest moves between each state and the next.
template <class Rules, class State>
RARE Route<State> route_through(Space<Rules>& space, List<State> states, bool by_label) {
    Route<State> route;
    if (!states.size) return route;
    route.states.push(states[0]);
    for (const State& wanted : between(states, 1, states.size)) {
        spend(16);
        const auto moves = space.labelled(route.final());
        const Vector<Text>& labels = space.out.labels;
        Int best = -1;
        for (Int at = 0; at < moves.size; at++) {
            if (!equal(moves[at].state, wanted)) continue;
            if (best < 0 || moves[at].cost < moves[best].cost ||
                (by_label && moves[at].cost == moves[best].cost && less(labels[at], labels[best])))
                best = at;
        }
        require(best >= 0);
        for (Int at = 0; has_python && at < best; at++)
            route.is_in_doubt |= equal(labels[at], labels[best]) &&
                                 (moves[at].cost != moves[best].cost || !equal(moves[at].state, wanted));
        route.push(moves[best], labels[best]);
    }
    for (Int at = 0, left = route.cost(); at < states.size && space.estimate; at++) {
        route.is_in_doubt |= space.estimate_of(route.states.items[at]) > left;
        if (at < route.costs.size) left -= route.costs.items[at];
    }
    return route;
}

template <class Rules, class State>
RARE Route<State> follow(Space<Rules>& space, const State& start, List<Text> labels, bool skips_illegal) {
    Route<State> route;
    route.states.push(start);
    for (const Text& label : labels) {
        space.visit();
        const auto moves = space.labelled(route.final());
        const Int at = place_of(List<Text>{space.out.labels.items, moves.size}, nullptr, label);
        if (at >= 0) route.push(moves[at], label);
        else route.is_legal = false;
        if (at < 0 && !skips_illegal) break;
    }
    return route;
}

}  // namespace puzzle
