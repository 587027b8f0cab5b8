// A valued graph under `within`: a node is a state with the cost that is left to spend. Each state is expanded once.
//
// The pairs that play can reach are numbered as they are met. If they turn out to be many, all pairs are valued
// instead, a layer for each cost that is left, and only the last few layers are kept.
#pragma once
#include "engines/native/search/nodes.hpp"
#include "engines/native/search/valuation.hpp"

namespace puzzle {

struct Budgeted {
    using Pair = Record<1, Tuple<Int, Int>>;
    struct Place {
        Int first, end;  // in `arcs`
        Int most_left;   // on the cheapest way to it, plus one
        bool is_queued, is_expanded;
    };
    Bound within;
    Vector<Place> places;
    Vector<Arc> arcs;
    Nodes<Pair> pairs;
    Int layers = 1;            // as many as one move can span
    Int left = -1, layer = 0;  // while going by layers, the one at hand and its place in the ring

    // Lists the states within reach of the first `starts` nodes.
    template <class Graph> Budgeted(Graph& graph, Int starts, Bound within) : within(within) {
        Vector<unsigned> queue;
        auto reach = [&](Int node, Int still_left) {
            places.pad(graph.count());
            if (node < Arc::first_state || still_left < places[node].most_left) return;
            places[node].most_left = add(still_left, 1);
            if (!places[node].is_queued) places[node].is_queued = true, queue.push(node);
        };
        for (Int start = 0; start < starts; start++) reach(Arc::first_state + start, within.value);
        for (Int done = 0; done < queue.size; done++) {
            Place here = places[queue[done]];
            if (!here.is_expanded) here.first = arcs.size, graph.expand(queue[done], arcs), here.end = arcs.size;
            here.is_queued = false, here.is_expanded = true;
            places[queue[done]] = here;
            spend(16);
            for (Int at = here.first; at < here.end; at++) {
                reach(arcs[at].to, here.most_left - 1 - spent(arcs[at]));
                if (spent(arcs[at]) <= within.value) layers = greatest(layers, spent(arcs[at]) + 1);
            }
        }
    }

    INLINE Int spent(const Arc& arc) const { return within.is_given ? arc.cost : 0; }
    Int count() const { return left < 0 ? pairs.count() + Arc::first_state : layers * places.size; }

    INLINE unsigned pair(Int state, Int still_left) {
        if (still_left < 0) return Arc::too_costly;
        Successor<Pair> move = {{tuple(state, still_left)}, 0, 0};
        pairs.make_room({&move, 1}, pairs.next_review && pairs.try_packing({&move, 1}));
        return pairs.add(move) + Arc::first_state;
    }

    INLINE void expand(Int node, Vector<Arc>& into) {
        spend(16);
        const auto both =
            left < 0 ? pairs.open(node - Arc::first_state).fields : tuple(node - layer * places.size, left);
        const Place& here = places[field<0>(both)];
        for (Int at = here.first; at < here.end; at++) {
            Arc& arc = into.extend() = arcs[at];
            const Int cost = spent(arc);
            if (arc.to == Arc::end) continue;
            if (left < 0) arc.to = pair(arc.to, field<1>(both) - cost);
            else if (cost > left) arc.to = Arc::too_costly;
            else arc.to += (layer - cost + (cost > layer ? layers : 0)) * places.size;
        }
    }

    // Values the first `starts` states with all of `within` left, and gives their nodes. Layers forget the route.
    template <class Values> List<Int> settle(Values& values, Int starts, bool keeps_route) {
        const Real all_pairs =
            static_cast<Real>(places.size) * static_cast<Real>(greatest(within.value / 64, layers / 8));
        const Int most = keeps_route || all_pairs > 2e8 ? most_int : static_cast<Int>(all_pairs) + 1024;
        const auto roots = blank<List<Int>>(starts);
        bool is_done = true;
        for (Int at = 0; at < starts && is_done; at++)
            is_done = values.settle(roots[at] = pair(Arc::first_state + at, within.value), most);
        if (is_done) return roots;
        values.open.size = values.arcs.size = 0;
        for (left = 0; left <= within.value; left++) {
            layer = left % layers;
            values.nodes.pad(count());
            auto* const row = &values.nodes[layer * places.size];
            for (Int state = Arc::first_state; state < places.size; state++) row[state] = {};
            for (Int state = places.size; state-- > Arc::first_state;)
                if (left < places[state].most_left) values.settle(layer * places.size + state);
        }
        left = within.value;
        for (Int at = 0; at < starts; at++) roots[at] = layer * places.size + Arc::first_state + at;
        return roots;
    }
};

}  // namespace puzzle
