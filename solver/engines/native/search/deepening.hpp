// IDA* below the frontier of an A* search, which goes on with no more memory than a bounded table.
//
// Starting from the frontier, not from the start, spares it the duplicates that A* has already removed.
#pragma once
#include "engines/native/search/best_first.hpp"
#include "engines/native/search/bounded_table.hpp"

namespace puzzle {

template <class Rules> struct Deepening {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    struct Root {
        Int bound;  // below which there is known to be no goal through it
        unsigned node;
        unsigned nearest;  // the least estimate met below it
    };
    enum class Outcome : Byte { nothing, found, undecided };

    BestFirst<Rules>& search;
    Space<Rules>& space;
    Int patience;  // the visits that are left. Where moves form cycles, it can never prove that there is no route.
    Int bound = 0, next_bound = 0, nearest = 0;
    Builder<State> route = {};  // from the goal back
    BoundedTable table = {};    // the least cost at which this pass has searched below a state

    // Whether two states are equal. The variables that are quick to compare go first, and usually settle it.
    INLINE static bool is_back(const State& a, const State& b) {
        auto agree = [&](bool are_flat) INLINED {
            return all_places<State::Fields::count>([&](auto i) INLINED {
                return is_flat<FieldType<i.at, typename State::Fields>> != are_flat ||
                       equal(field<i.at>(a.fields), field<i.at>(b.fields));
            });
        };
        return agree(true) && agree(false);
    }

    // Searches below a state that is reached at `cost`, and from which no goal costs less than `promised` in all.
    Outcome descend(Frame& frame, const State* parent, Int cost, Int promised, int depth) {
        if (--patience < 0 || depth > deepest_search) return Outcome::undecided;
        space.visit();
        if (space.is_goal(frame)) {
            search.is_estimate_inconsistent |= promised > cost;
            return route.push(frame.state), Outcome::found;
        }
        if (Rules::unit_costs && cost == bound) return next_bound = least(next_bound, cost + 1), Outcome::nothing;
        BoundedTable::Visit visit;
        if (table.has_left(visit, frame.state, bound + 1, cost)) return Outcome::nothing;
        const Arena::Mark mark = scratch.mark();
        const Int first = space.out.moves.size, end = first + space.expand(frame, first).size;
        for (Int at = first; at < end; at++) {
            const Successor<State>& move = space.out.moves[at];
            if (is_back(move.state, *parent)) continue;
            Frame child(move.state);
            const Int estimate = space.estimate_of(child);
            if (estimate == hopeless) continue;
            const Int total = add(cost, move.cost), least_cost = add(total, estimate);
            if (least_cost > bound) {
                next_bound = least(next_bound, least_cost);
                continue;
            }
            search.is_estimate_inconsistent |= least_cost < promised;
            nearest = least(nearest, least_cost - total);
            const Outcome outcome = descend(child, &frame.state, total, least_cost, depth + 1);
            if (outcome == Outcome::found) route.push(frame.state);
            if (outcome != Outcome::nothing) return outcome;
        }
        space.out.moves.size = first;
        scratch.release(mark);
        table.leave(visit, bound + 1, cost);
        return Outcome::nothing;
    }

    RARE void list_frontier(Vector<Root>& roots) const {
        const Queue& queue = search.queue;
        for (const auto& each : queue.heap) {
            const Queue::Bucket& bucket = queue.buckets[each.bucket];
            for (unsigned entry = bucket.first; entry; entry = queue.entries[entry].next)
                if (const unsigned node = queue.entries[entry].node;
                    search.cost_of(node) == bucket.bound - bucket.estimate)
                    roots.push({bucket.bound, node, static_cast<unsigned>(least(bucket.estimate, no_node))});
        }
    }

    // Says whether it decided the search. Then `states` is a best route, or is empty if there is none.
    [[gnu::noinline]] bool decide(List<State>& states) {
        Vector<Root> roots;
        list_frontier(roots);
        const Nodes<State>& nodes = search.nodes;
        const Arena::Mark mark = scratch.mark();
        for (bound = search.queue.best().bound; bound <= search.limit && bound < most_int;) {
            // The last pass is the longest, and ends soonest if it starts where the one before came nearest.
            scratch.release(mark);
            sort(roots.items, roots.size, [](const Root& a, const Root& b) { return a.nearest < b.nearest; });
            Int least_left = most_int;
            for (Root& root : roots) {
                if (root.bound <= bound) {
                    scratch.release(mark);
                    space.out.moves.size = 0;
                    next_bound = most_int;
                    nearest = root.nearest;
                    const Int before = search.parents[root.node];
                    const State parent = nodes.state(before == no_node ? root.node : before);
                    Frame frame(nodes.state(root.node));
                    const Outcome outcome = descend(frame, &parent, search.cost_of(root.node), 0, 0);
                    if (outcome == Outcome::undecided) return false;
                    if (outcome == Outcome::found) {
                        states = concatenate(search.route_to(before), reversed(route.list()));
                        return true;
                    }
                    root.bound = next_bound;
                    root.nearest = nearest;
                }
                least_left = least(least_left, root.bound);
            }
            bound = least_left;
            patience -= roots.size / 2;
            spend(roots.size);
        }
        return true;
    }
};

// A best route, or none. A* gives way to IDA* where that is faster, or where memory runs short.
template <class Rules> List<typename Rules::State> guided_route(BestFirst<Rules>& search) {
    // Once its table outgrows the processor's cache, A* pays several times what IDA* does for a state.
    Int next_trial = few_states;
    bool has_room = true;
    List<typename Rules::State> route = {};
    while (!search.sweep(search.visits + search.visits / 8 + few_states / 64 + 1)) {
        const Int count = search.nodes.count(), visits = search.visits;
        Int patience = 0;
        if (has_room && search.nodes.bytes() > megabyte &&
            !ask(Request::spare_room, search.nodes.bytes() + 24 * count)) {
            has_room = false;
            patience = 1000 * count;
        } else if (count >= next_trial) {
            // IDA* is worth a try if few of the states that A* keeps are ever visited. Later on it is enough that the
            // frontier grows fast, and that few moves but the one straight back reach a known state.
            const bool is_tree = 5 * count > 7 * visits && search.moves_made - visits - count < count / 4;
            if (count > 6 * visits || (is_tree && visits > 48 * few_states)) patience = 100 * count;
            next_trial = patience ? 8 * count : count + count / 2;
        }
        if (patience && Deepening<Rules>{search, search.space, patience}.decide(route)) return route;
    }
    return search.best_route();
}

}  // namespace puzzle
