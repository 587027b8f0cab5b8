// The figures of a whole graph, as `engines/graphs/survey.py` defines them.
#pragma once
#include "engines/native/search/counting.hpp"
#include "engines/native/search/whole_graph.hpp"

namespace puzzle {

constexpr Int unreached = most_int;

// Makes `back` the same edges, each turned round.
HOT inline void reverse_edges(const Edges& edges, Edges& back) {
    back.firsts.zeros(edges.firsts.size);
    back.targets.zeros(edges.targets.size);
    back.costs.halves.zeros(edges.costs.size());
    for (const unsigned to : edges.targets) back.firsts[to]++;
    for (Int node = 1; node < back.firsts.size; node++) back.firsts[node] += back.firsts[node - 1];
    for (Int node = 0; node < edges.node_count(); node++) {
        spend(4);
        for (Int edge = edges.firsts[node]; edge < edges.firsts[node + 1]; edge++) {
            const Int place = --back.firsts[edges.targets[edge]];
            back.targets[place] = node;
            if (edges.costs.size()) back.costs.set(place, edges.costs[edge]);
        }
    }
}

// Dijkstra's search. Fills `costs` with each node's least cost from a source.
template <class IsSource> HOT void least_costs(const Edges& edges, IsSource is_source, Vector<Int>& costs) {
    Queue queue;
    costs.zeros(edges.node_count());
    for (Int node = 0; node < costs.size; node++) {
        if (is_source(node)) queue.push(node, 0, 0);
        else costs[node] = unreached;
    }
    while (!queue.is_empty()) {
        spend(8);
        const Int cost = queue.best().bound, node = queue.pop();
        if (cost != costs[node]) continue;
        for (Int edge = edges.firsts[node]; edge < edges.firsts[node + 1]; edge++) {
            const Int to = edges.targets[edge], total = add(cost, edges.cost(edge));
            require(total != unreached);
            if (total < costs[to]) queue.push(to, costs[to] = total, 0);
        }
    }
}

constexpr double impossible = __builtin_huge_val();

// The surprise, in bits, of either of two exclusive events.
inline double either(double one, double other) {
    const double less = one < other ? one : other, more = one < other ? other : one;
    return more == impossible ? less : less - __builtin_log2(1 + __builtin_exp2(less - more));
}

// The routes of least cost: how many there are, and how unlikely it is that a random player takes one.
struct BestRoutes {
    const Edges &edges, &back;
    const Vector<bool>& is_goal;
    const Vector<Int>& remaining;
    Int start_count, cost;
    Vector<unsigned> order = {};  // the nodes on such routes, each after those that lead to it

    bool is_best_start(Int node) const { return node < start_count && remaining[node] == cost; }
    bool is_best(Int from, Int to, Int step) const { return !is_goal[from] && remaining[from] - step == remaining[to]; }

    template <class Visit> INLINE void each_best_move(Int node, Visit visit) const {
        spend(8);
        for (Int edge = edges.firsts[node]; edge < edges.firsts[node + 1]; edge++)
            if (is_best(node, edges.targets[edge], edges.cost(edge))) visit(edges.targets[edge]);
    }

    // Fills `order`. Gives false if moves that cost 0 form a cycle.
    HOT bool sort() {
        Vector<unsigned> unseen_moves;  // into each node
        unseen_moves.zeros(edges.node_count());
        for (Int start = 0; start < start_count; start++)
            if (is_best_start(start)) order.push(start);
        for (Int at = 0; at < order.size; at++)
            each_best_move(order[at], [&](Int to) {
                if (!unseen_moves[to]++ && !is_best_start(to)) order.push(to);
            });
        const Int count = order.size;
        order.size = 0;
        for (Int start = 0; start < start_count; start++)
            if (is_best_start(start) && !unseen_moves[start]) order.push(start);
        for (Int at = 0; at < order.size; at++)
            each_best_move(order[at], [&](Int to) {
                if (!--unseen_moves[to]) order.push(to);
            });
        return order.size == count;
    }

    // A count can have thousands of bits, so a node has room for its own only until it has been passed on.
    HOT List<Int> count() const {
        constexpr Int total = 0, one = 1;
        Counts counts;
        Vector<unsigned> places, spare;
        places.zeros(edges.node_count());
        counts.pad(2);
        *counts.at(one) = 1;
        auto place_of = [&](Int node) -> Int {
            if (!places[node] && spare.size) places[node] = spare[--spare.size];
            else if (!places[node]) places[node] = counts.size, counts.pad(counts.size + 1);
            return places[node];
        };
        for (const unsigned node : order) {
            const Int own = place_of(node);
            if (is_best_start(node)) counts.add(own, one);
            if (is_goal[node]) counts.add(total, own);
            each_best_move(node, [&](Int to) { counts.add(place_of(to), own); });
            counts.clear(own);
            spare.push(own);
        }
        return counts.digits(total);
    }

    HOT double surprise() const {
        Vector<double> leaving;    // for each node, the surprise of coming to it and taking one given way out
        Vector<unsigned> next_of;  // the last node that had a move to it, plus one
        next_of.zeros(edges.node_count());
        leaving.zeros(edges.node_count());
        for (double& each : leaving) each = impossible;
        double total = impossible;
        for (const unsigned node : order) {
            spend(32);
            Int ways = 0;
            for (Int edge = edges.firsts[node]; edge < edges.firsts[node + 1]; edge++)
                if (const Int to = edges.targets[edge]; to != node && next_of[to] != node + 1)
                    next_of[to] = node + 1, ways++;
            auto choosing = [&](Int from) {
                const Int choices = next_of[from] == node + 1 ? ways - 1 : ways;
                return is_goal[node] ? 0 : __builtin_log2(static_cast<double>(choices));
            };
            double bits = is_best_start(node) ? choosing(node) : impossible;
            for (Int edge = back.firsts[node], last = no_node; edge < back.firsts[node + 1]; edge++) {
                const Int from = back.targets[edge];
                if (from == last || leaving[from] == impossible || !is_best(from, node, back.cost(edge))) continue;
                bits = either(bits, leaving[from] + choosing(from));
                last = from;  // parallel edges stand together, and are one way
            }
            leaving[node] = bits;
            if (is_goal[node]) total = either(total, bits);
        }
        return total;
    }
};

constexpr double surprise_scale = 1 << 30;  // Python is sent only integers

template <class Rules> RARE auto survey(const Question<Rules>& question, Int move_count, Int most_states) {
    WholeGraph<Rules> graph(question, move_count);
    Vector<bool> is_used;
    is_used.pad(move_count);
    const bool is_whole = graph.sweep(most_states, [&](Int move, Int) { is_used[move] = true; });
    const Edges& edges = graph.edges;
    const Int size = edges.node_count(), start_count = question.starts.size;
    Int branches = 0, depth = 0, goals = 0, dead_ends = 0, cost = unreached, hardest = no_node, surprise = 0;
    List<Int> routes = {};
    Edges back;
    Vector<Int> costs;
    if (is_whole) {
        least_costs(edges, [&](Int node) { return node < start_count; }, costs);
        for (const Int each : costs) depth = greatest(depth, each);
        reverse_edges(edges, back);
        least_costs(back, [&](Int node) { return graph.is_goal[node]; }, costs);
    }
    for (Int node = 0; node < costs.size; node++) {
        branches = greatest(branches, Int{edges.firsts[node + 1] - edges.firsts[node]});
        if (graph.is_goal[node]) goals++;
        if (costs[node] == unreached) dead_ends++;
        else if (hardest == no_node || costs[node] > costs[hardest]) hardest = node;
        if (node < start_count) cost = least(cost, costs[node]);
    }
    if (BestRoutes best{edges, back, graph.is_goal, costs, start_count, cost}; goals && best.sort()) {
        routes = best.count();
        surprise = static_cast<Int>(best.surprise() * surprise_scale);
    }
    return answer(is_whole, start_count, size, edges.targets.size, branches, only_if(size > 0, depth),
                  released(is_used), goals, dead_ends, only_if(goals > 0, cost), goals ? costs[hardest] : 0,
                  only_if(goals > 0, goals ? graph.nodes.state(hardest) : typename Rules::State{}), routes, surprise);
}

}  // namespace puzzle
