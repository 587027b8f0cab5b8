// Every reachable state and move, as arrays. It is the same graph as `engines/graphs/whole_graph.py` makes.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

// The edges of node `n` are those from `firsts[n]` up to `firsts[n + 1]`.
struct Edges {
    Vector<unsigned> firsts, targets;
    Column costs;  // empty if every move costs 1

    Int node_count() const { return firsts.size - 1; }
    INLINE Int cost(Int edge) const { return costs.size() ? static_cast<Int>(costs[edge]) : 1; }
};

// A build for a whole graph calls this after each of the file's moves, so that an edge can be traced to its move.
inline Int* move_ends;
template <class State> INLINE bool end_move(const Successors<State>& out, Int move) {
    move_ends[move] = out.moves.size;
    return false;
}

// Nodes are numbered as they are found, the starts first. Moves go on from a goal.
template <class Rules> struct WholeGraph {
    static constexpr Int batch = 32;  // as in `BreadthFirst`
    Space<Rules> space;
    Nodes<typename Rules::State> nodes;
    Edges edges;
    Vector<bool> is_goal;
    Vector<Int> ends;  // in the successors, for each of the file's moves

    RARE WholeGraph(const Question<Rules>& question, Int move_count) : space(question) {
        ends.pad(move_count);
        move_ends = ends.items;
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) nodes.node_of(start);
        edges.firsts.push(0);
    }

    // Gives false if there are too many states. `on_edge` takes the number of an edge's move, and the edge's place
    // among the successors in `space.out`.
    template <class OnEdge> HOT bool sweep(Int most_states, OnEdge on_edge) {
        const Arena::Mark mark = scratch.mark();
        auto& moves = space.out.moves;
        for (Int node = 0; node < nodes.count() && nodes.count() <= most_states; scratch.release(mark)) {
            bool are_packed = true;
            moves.size = space.out.labels.size = 0;
            for (const Int last = least(nodes.count(), node + batch); node < last && moves.size < 4 * batch; node++) {
                space.visit();
                typename Rules::Frame frame(nodes, node);
                is_goal.push(space.is_goal(frame));
                Int at = moves.size;
                const auto found = space.expand(frame, at);
                if constexpr (!is_flat<typename Rules::State>) are_packed &= nodes.try_packing(found, frame.state);
                for (Int move = 0; move < ends.size; move++)
                    for (; at < ends[move]; at++) on_edge(move, at);
                if (edges.targets.size + moves.size >= no_node) stop(Status::out_of_memory);
                edges.firsts.push(edges.targets.size + moves.size);
            }
            const typename Space<Rules>::Moves all = {moves.items, moves.size};
            if constexpr (is_flat<typename Rules::State>) are_packed = nodes.try_packing(all);
            nodes.make_room(all, are_packed);
            for (const auto& move : all) {
                edges.targets.push(nodes.add(move));
                if constexpr (!Rules::unit_costs) edges.costs.push(move.cost);
            }
        }
        return nodes.count() <= most_states;
    }
};

using Indexes = List<unsigned>;
template <> inline constexpr Kind kind_of<unsigned> = Kind::integer;  // so that they are sent as they lie

// The vector's items, which stay until the run ends.
template <class T> inline List<T> released(Vector<T>& vector) {
    const List<T> items = {vector.items, vector.size};
    vector.items = nullptr;
    return items;
}

// Lists each different value once, so that Python has less to read. `indexes` tells which each one that was added is.
template <class T> struct Interned {
    Pool spellings;
    Vector<T> values;
    Vector<unsigned> indexes;

    void add(const T& value) {
        Writer spelling{false};
        spelling.write(value);
        indexes.push(spellings.number_of(spelling.bytes.items, spelling.bytes.size));
        if (indexes.last() == values.size) values.push(keep(value, lasting));
    }

    Tuple<List<T>, Indexes> result() { return tuple(released(values), released(indexes)); }
};

template <class... T> Tuple<Tuple<List<T>, Indexes>...> columns_for(Tuple<T...>) { return {}; }

// Each state variable as a column, with its value in every node.
template <class State> RARE auto columns_of(const Nodes<State>& nodes, Int count) {
    using Fields = typename State::Fields;
    auto columns = columns_for(Fields{});
    each_place<Fields::count>([&](auto i) {
        Interned<FieldType<i.at, Fields>> column;
        const Arena::Mark mark = scratch.mark();
        for (Int node = 0; node < count; node++, scratch.release(mark)) {
            spend(16);
            column.add(field<i.at>(nodes.state(node).fields));
        }
        field<i.at>(columns) = column.result();
    });
    return columns;
}

template <class Rules> RARE auto listed_graph(const Question<Rules>& question, Int move_count, Int most_states) {
    WholeGraph<Rules> graph(question, move_count);
    auto& out = graph.space.out;
    out.wanted = out.all_with_labels;
    Interned<Tuple<Int, Text, Int>> moves;
    const bool is_whole =
        graph.sweep(most_states, [&](Int move, Int at) { moves.add(tuple(move, out.labels[at], out.moves[at].cost)); });
    const auto columns = columns_of(graph.nodes, is_whole ? graph.nodes.count() : 0);
    return answer(is_whole, question.starts.size, columns, released(graph.is_goal), released(graph.edges.firsts),
                  released(graph.edges.targets), moves.result());
}

}  // namespace puzzle
