// Dijkstra's search, or A* where there is an estimate. A state is opened again when a cheaper way to it turns up.
#pragma once
#include "native/search/queue.hpp"
#include "native/search/space.hpp"

namespace puzzle {

template <class Rules>
struct BestFirst {
    using State = typename Rules::State;
    Space<Rules>& space;
    Wanted wanted;
    Int limit;  // falls to the cost of a goal
    Nodes<State> nodes;
    Column costs;
    Vector<unsigned> parents;
    Queue queue;
    Vector<unsigned> goals, others;  // the states taken; others only if more than the first goal is wanted
    Int visits = 0, moves_made = 0;

    BestFirst(Space<Rules>& space, Int within, Wanted wanted) : space(space), wanted(wanted), limit(within) {
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) {
            Turn turn;
            const Int node = nodes.add(start);
            if (node == costs.size()) costs.push(0), parents.push(no_node), enqueue(node, 0, start.state);
            turn.end();
        }
    }

    Int cost_of(Int node) const { return static_cast<Int>(costs[node]); }
    bool is_expanded_at(Int cost) const { return !Rules::unit_costs || space.estimate || cost != limit; }

    INLINE void enqueue(Int node, Int cost, const State& state) {
        const Int estimate = space.estimate ? space.estimate_of(state) : 0;
        queue.push(node, add(cost, estimate), estimate);
    }

    // Says whether the sweep is over. If not, it has paused after this many visits in all, and may go on.
    [[gnu::noinline]] bool sweep(Int most_visits = most_int) {
        const Arena::Mark mark = scratch.mark();
        while (!queue.is_empty() && queue.best().bound <= limit) {
            if (visits >= most_visits) return false;
            const Int cost = queue.best().bound - queue.best().estimate, node = queue.pop();
            if (cost != cost_of(node)) continue;
            scratch.release(mark);
            space.visit();
            visits++;
            typename Rules::Frame frame(nodes.open(node));
            if (wanted != Wanted::no_goal && space.is_goal(frame)) {
                goals.push(node);
                limit = cost;
                if (wanted == Wanted::first_goal) break;
                continue;
            }
            if (wanted != Wanted::first_goal) others.push(node);
            if (!is_expanded_at(cost)) continue;
            const auto moves = space.expand(frame);
            nodes.make_room(moves, nodes.try_packing(moves, frame.state));
            moves_made += moves.size;
            for (Int at = 0; at < moves.size; at++) follow(moves[at], node, add(cost, moves[at].cost));
        }
        return true;
    }

    INLINE void follow(const Successor<State>& move, Int parent, Int total) {
        if (total > limit) return;
        const Int fresh = nodes.count(), node = nodes.add(move);
        if (node == fresh) costs.push(total), parents.push(parent);
        else if (total < cost_of(node)) {
            costs.set(node, total);
            nodes.keys.set(node, move.key);
            parents[node] = parent;
        } else return;
        enqueue(node, total, move.state);
    }

    // The states from a start to this node.
    RARE List<State> route_to(Int node) const {
        Builder<State> route;
        for (; node != no_node; node = parents[node]) route.push(nodes.state(node));
        return reversed(route.list());
    }
};

}  // namespace puzzle
