// Dijkstra's search, or A* where there is an estimate. A state is opened again when a cheaper way to it turns up.
#pragma once
#include "engines/native/search/queue.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules> struct BestFirst {
    using State = typename Rules::State;
    static constexpr Int batch = 32;
    static constexpr Int large = 1 << 15;  // nodes, which outgrow the processor's cache
    Space<Rules>& space;
    Wanted wanted;
    Int limit;  // falls to the cost of a goal
    Nodes<State> nodes;
    Column costs;
    Vector<unsigned> parents;
    Queue queue;
    Vector<unsigned> goals, others;  // the states taken; others only if more than the first goal is wanted
    Int visits = 0, moves_made = 0;
    Int highest = 0;  // cost + estimate so far, which never falls while the estimate is consistent
    bool is_estimate_inconsistent = false;

    RARE BestFirst(Space<Rules>& space, Int within, Wanted wanted) : space(space), wanted(wanted), limit(within) {
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) {
            Turn turn;
            const Int node = nodes.node_of(start);
            if (node == costs.size()) costs.push(0), parents.push(no_node), enqueue(node, 0, start.state);
            turn.end();
        }
    }

    Int cost_of(Int node) const { return static_cast<Int>(costs[node]); }
    bool is_expanded_at(Int cost) const { return !Rules::unit_costs || space.estimate || cost != limit; }

    INLINE void enqueue(Int node, Int cost, const State& state, Int estimate = -1) {
        if (estimate < 0) estimate = space.estimate ? space.estimate_of(state) : 0;
        if (estimate != hopeless) queue.push(node, add(cost, estimate), estimate);
    }

    // Says whether the sweep is over. If not, it has paused after this many visits in all, and may go on.
    HOT bool sweep(Int most_visits = most_int) {
        const Arena::Mark mark = scratch.mark();
        Vector<Successor<State>>& moves = space.out.moves;
        while (!queue.is_empty() && queue.best().bound <= limit) {
            if (visits >= most_visits) return false;
            // With no estimate, nothing can come before nodes of the least cost, so several are expanded at once
            // and their children's slots are fetched together.
            const Int bound = queue.best().bound, cost = bound - queue.best().estimate;
            const Int most = space.estimate ? 1 : least(batch, most_visits - visits);
            Int taken = 0, expanded[batch], ends[batch];
            bool are_packed = true;
            scratch.release(mark);
            moves.size = 0;
            do {
                const Int node = queue.pop();
                if (space.estimate && !queue.is_empty()) prefetch_next();
                if (cost != cost_of(node)) break;
                space.visit();
                visits++;
                is_estimate_inconsistent |= bound < highest;
                highest = greatest(highest, bound);
                typename Rules::Frame frame(nodes, node);
                if (wanted != Wanted::no_goal && space.is_goal(frame)) {
                    goals.push(node);
                    is_estimate_inconsistent |= bound > cost;
                    limit = cost;
                    if (wanted == Wanted::first_goal) return true;
                    break;
                }
                if (wanted != Wanted::first_goal) others.push(node);
                if (!is_expanded_at(cost)) break;
                const auto found = space.expand(frame, moves.size);
                if constexpr (!is_flat<State>) are_packed &= nodes.try_packing(found, frame.state);
                expanded[taken] = node;
                ends[taken++] = moves.size;
            } while (taken < most && moves.size < 8 * batch && !queue.is_empty() && queue.best().bound == bound);
            const List<Successor<State>> all = {moves.items, moves.size};
            if constexpr (is_flat<State>) are_packed = nodes.try_packing(all);
            nodes.make_room(all, are_packed);
            moves_made += all.size;
            // A* takes one node at a time, so a large table keeps it waiting. If most moves lead to new states, it
            // works out their estimates meanwhile.
            Int estimates[batch];
            const bool is_early =
                space.estimate && all.size <= batch && nodes.count() > greatest(moves_made / 3, large);
            for (Int at = 0; is_early && at < all.size; at++)
                estimates[at] = add(cost, all[at].cost) > limit ? hopeless : space.estimate_of(all[at].state);
            for (Int at = 0, each = 0; at < all.size; at++) {
                while (at == ends[each]) each++;
                const Int total = add(cost, all[at].cost);
                if (!is_early || estimates[at] <= limit - total)
                    follow(all[at], expanded[each], total, is_early ? estimates[at] : -1);
            }
        }
        return true;
    }

    INLINE void prefetch_next() const {
        const auto& entry = queue.entries[queue.best().first];
        __builtin_prefetch(&queue.entries[entry.next]);
        __builtin_prefetch(&costs.halves[entry.node]);
        __builtin_prefetch(&nodes.keys.halves[static_cast<Int>(entry.node) << nodes.keys.is_wide]);
    }

    // `estimate` is -1 if it is not known yet.
    INLINE void follow(const Successor<State>& move, Int parent, Int total, Int estimate) {
        if (total > limit) return;
        const Int fresh = nodes.count(), node = nodes.add(move);
        if (node == fresh) costs.push(total), parents.push(parent);
        else if (total < cost_of(node)) {
            costs.set(node, total);
            nodes.keys.set(node, move.key);
            parents[node] = parent;
        } else return;
        enqueue(node, total, move.state, estimate);
    }

    List<State> best_route() const { return route_to(goals.size ? goals[0] : no_node); }

    // The states from a start to this node.
    RARE List<State> route_to(Int node) const {
        Builder<State> route;
        for (; node != no_node; node = parents[node]) route.push(nodes.state(node));
        return reversed(route.list());
    }
};

}  // namespace puzzle
