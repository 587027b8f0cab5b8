// Breadth-first search from both ends, where each move costs 1.
//
// A perimeter is the states within some radius of the goals. It has:
// - `reach(work, most)`, which widens it by about as much work, to a radius of at most `most`. It gives the radius, or
//   `hopeless` once it has every state that leads to a goal;
// - `distance(frame)`, which is `hopeless` for a state outside it;
// - `note_moves(state, moves)`, which is shown the search from the starts.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules, class Perimeter> struct BothEnds {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    Space<Rules>& space;
    Perimeter& perimeter;
    bool by_label;
    Nodes<State> nodes = {};
    Vector<unsigned> parents = {};

    List<Successor<State>> moves_in_order(Frame& frame) {
        if (!by_label) return space.expand(frame);
        const auto moves = space.labelled(frame.state);
        return sorted_by(moves, List<Text>{space.out.labels.items, moves.size}, false);
    }

    void enter(List<Successor<State>> moves, Int parent) {
        nodes.pack(moves);
        for (const auto& move : moves)
            if (nodes.add(move) == parents.size) parents.push(parent);
    }

    // The first of the shortest routes, in the order of the moves or of their labels. Every route that is not yet ruled
    // out passes through the last layer, whose nodes are in that order.
    HOT List<State> route(Int within) {
        enter(space.first_moves(), no_node);
        const Arena::Mark mark = scratch.mark();
        for (Int first = 0, left = within; first < nodes.count(); left--) {
            const Int end = nodes.count(), radius = perimeter.reach(end - first, left);
            Int nearest = 0, least_distance = hopeless;
            for (Int node = first; node < end; node++, scratch.release(mark)) {
                space.visit();
                Frame frame(nodes, node);
                if (const Int distance = perimeter.distance(frame); distance < least_distance)
                    nearest = node, least_distance = distance;
            }
            if (least_distance != hopeless && least_distance <= left) return route_through(nearest, least_distance);
            if (radius >= left) break;
            for (; first < end; first++, scratch.release(mark)) {
                spend(16);
                Frame frame(nodes, first);
                const auto moves = moves_in_order(frame);
                perimeter.note_moves(frame.state, moves);
                enter(moves, first);
            }
        }
        return {};
    }

    RARE List<State> route_through(Int node, Int distance) {
        Builder<State> back, route;
        for (; node != no_node; node = parents[node]) back.push(nodes.state(node));
        for (const State& state : reversed(back.list())) route.push(state);
        while (distance--) {
            const Int size = route.size;
            Frame frame(route.items[size - 1]);
            for (const auto& move : moves_in_order(frame))
                if (Frame next(move.state); route.size == size && perimeter.distance(next) == distance)
                    route.push(move.state);
            if (route.size == size) fail("the `backward` moves are not the moves turned round");
        }
        return route.list();
    }
};

}  // namespace puzzle
