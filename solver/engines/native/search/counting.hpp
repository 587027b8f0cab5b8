// Counting best routes and walks.
#pragma once
#include "engines/native/search/best_first.hpp"
#include "engines/native/search/counts.hpp"
#include "engines/native/search/long_walks.hpp"

namespace puzzle {

// The routes of least cost, after a sweep for all goals.
template <class Rules, class Modulus> RARE List<Int> count_routes(BestFirst<Rules>& search, Modulus modulus) {
    struct Edge {
        unsigned from, next;
    };
    enum Stage : Byte { unseen, expanded, open, counted };
    auto& nodes = search.nodes;
    const Int known = nodes.count(), start_count = search.space.starts.size;
    Vector<Edge> edges;  // those that reach a state at its least cost, listed by that state
    Vector<unsigned> last_edge, waiting;
    Vector<Stage> stages;
    edges.push({});
    last_edge.pad(known);
    stages.pad(known);
    const Arena::Mark mark = scratch.mark();
    for (const unsigned node : search.others) {
        if (!search.goals.size || stages[node] || !search.is_expanded_at(search.cost_of(node))) continue;
        stages[node] = expanded;
        scratch.release(mark);
        spend(16);
        typename Rules::Frame frame(nodes.state(node));
        const auto moves = search.space.expand(frame);
        nodes.pack(moves);
        for (const auto& move : moves) {
            const Int after = nodes.node_of(move);
            if (after >= known || search.cost_of(after) - move.cost != search.cost_of(node)) continue;
            if (edges.size == no_node) stop(Status::out_of_memory);
            edges.push({node, last_edge[after]});
            last_edge[after] = edges.size - 1;
        }
    }
    auto counts = counts_for(modulus);
    counts.pad(known + 1);
    for (Int start = 0; start < start_count; start++) *counts.at(start) = 1;
    for (const unsigned goal : search.goals) {
        if (stages[goal] == counted) continue;
        for (waiting.push(goal); waiting.size;) {
            const unsigned node = waiting.last();
            stages[node] = open;
            if (!last_edge[node]) {
                stages[node] = counted;
                waiting.size--;
            } else if (const Edge edge = edges[last_edge[node]]; stages[edge.from] == counted) {
                counts.add(node, edge.from);
                last_edge[node] = edge.next;
            } else if (stages[edge.from] == open) fail("moves that cost 0 form a cycle");
            else waiting.push(edge.from);
        }
        counts.add(known, goal);
    }
    return counts.digits(known);
}

// How far a count of walks has got.
struct WalksSoFar {
    Int states;
    bool is_graded;  // no state has come again in a later move, so keeping them has been of no use
    bool is_tree;    // few of the last moves have led to the same state
};

// Keeps every state with its successors. After each move, `hand_over` may give the count by another method.
template <class Rules, class Modulus, class HandOver>
HOT List<Int> count_walks(Space<Rules>& space, Int length, Modulus modulus, HandOver hand_over) {
    Nodes<typename Rules::State> nodes;
    WalkGraph graph;
    Vector<unsigned> layers[2];
    Vector<bool> is_next;
    auto ways = counts_for(modulus);  // to each node in an even and in an odd number of moves, and then a total
    graph.successors.push(0);
    const auto starts = space.first_moves();
    nodes.pack(starts);
    ways.pad(2 * starts.size + 1);
    for (const auto& start : starts) layers[0].push(nodes.node_of(start)), *ways.at(2 * (nodes.count() - 1)) = 1;
    const Arena::Mark mark = scratch.mark();
    auto is_goal = [&](Int node) {
        scratch.release(mark);
        spend(16);
        typename Rules::Frame frame(nodes.state(node));
        return space.is_goal(frame);
    };
    Int now = 0, expanded = 0, moves_before = 0, layered = 0;
    bool may_jump = true;
    for (Int made = 0; made < length && layers[now].size; made++, now ^= 1) {
        if (may_jump && expanded == nodes.count()) {
            may_jump = false;
            const Int count = long_walks(graph, length - made, ways, now, is_goal);
            if (count >= 0) return list_of<Int>({count});
        }
        layered += layers[now].size;
        const bool is_tree = 2 * (graph.successors.size - moves_before) < 3 * layers[now].size;
        if (const List<Int> digits = hand_over({nodes.count(), layered == nodes.count(), is_tree}); digits.size)
            return digits;
        moves_before = graph.successors.size;
        graph.spans.pad(nodes.count());
        exchange.visited += layers[now].size;
        for (const Int node : layers[now]) {
            if (!graph.spans[node].end) {
                scratch.release(mark);
                typename Rules::Frame frame(nodes.state(node));
                const auto moves = space.expand(frame);
                nodes.pack(moves);
                graph.spans[node] = {graph.successors.size, graph.successors.size + moves.size};
                for (const auto& move : moves) graph.successors.push(nodes.node_of(move));
                ways.pad(2 * nodes.count() + 1);
                is_next.pad(nodes.count());
                expanded++;
            }
            spend(16);
            for (const Int after : graph.after(node)) {
                if (!is_next[after]) layers[now ^ 1].push(after);
                is_next[after] = true;
                ways.add(2 * after + (now ^ 1), 2 * node + now);
            }
            ways.clear(2 * node + now);
        }
        layers[now].size = 0;
        for (const Int node : layers[now ^ 1]) is_next[node] = false;
    }
    for (const Int node : layers[now])
        if (is_goal(node)) ways.add(2 * nodes.count(), 2 * node + now);
    return ways.digits(2 * nodes.count());
}

}  // namespace puzzle
