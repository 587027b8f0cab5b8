// The first of several best routes, in the order of the moves or of their labels, as `engines/graphs/first_route.py`
// finds it.
#pragma once
#include "engines/native/search/best_first.hpp"

namespace puzzle {

// A depth-first search for a route of the `least` cost. It is empty only if an estimate is too high.
template <class Rules>
HOT List<typename Rules::State> first_route(BestFirst<Rules>& search, Int least_cost, bool by_label) {
    using State = typename Rules::State;
    struct Way {
        Int cost;
        unsigned node, depth;
    };
    Space<Rules>& space = search.space;
    Nodes<State>& nodes = search.nodes;
    Vector<Way> untried;
    Vector<unsigned> route;
    Vector<bool> is_entered;  // at the cost that is known
    const Arena::Mark mark = scratch.mark();

    auto offer = [&](List<Successor<State>> moves, Int cost, unsigned depth) {
        Int kept = 0;
        for (const auto& move : moves)
            if (const Int total = add(cost, move.cost);
                total <= least_cost && space.estimate_of(move.state) <= least_cost - total)
                moves[kept++] = move;
        moves.size = kept;
        nodes.pack(moves);
        for (Int at = kept; at-- > 0;) {
            const Int node = nodes.add(moves[at]), total = cost + moves[at].cost;
            if (node == search.costs.size()) search.costs.push(total);
            if (total <= search.cost_of(node)) untried.push({total, static_cast<unsigned>(node), depth});
        }
    };

    offer(space.first_moves(), 0, 0);
    while (untried.size) {
        const Way way = untried[--untried.size];
        is_entered.pad(nodes.count());
        if (way.cost > search.cost_of(way.node) - is_entered[way.node]) continue;
        search.costs.set(way.node, way.cost);
        is_entered[way.node] = true;
        route.size = way.depth;
        route.push(way.node);
        scratch.release(mark);
        space.visit();
        typename Rules::Frame frame(nodes.state(way.node));
        if (space.is_goal(frame)) return collect(counted(route.size, [&](Int at) { return nodes.state(route[at]); }));
        if (Rules::unit_costs && way.cost == least_cost) continue;
        auto moves = by_label ? space.labelled(frame.state) : space.expand(frame);
        if (by_label) moves = sorted_by(moves, List<Text>{space.out.labels.items, moves.size}, false);
        offer(moves, way.cost, way.depth + 1);
    }
    return {};
}

}  // namespace puzzle
