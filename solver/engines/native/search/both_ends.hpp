// Breadth-first search from both ends, where each move costs 1.
//
// A perimeter is the states within some radius of the goals. It has:
// - `reach(work, most)`, which widens it by about as much work, to a radius of at most `most`. It gives the radius, or
//   `hopeless` once it has every state that leads to a goal;
// - `distance(frame)`, which is `hopeless` for a state outside it;
// - `note_moves(state, moves)`, which is shown the search from the starts.
#pragma once
#include "engines/native/search/bounded_table.hpp"
#include "engines/native/search/tested_estimate.hpp"

namespace puzzle {

// If it `IsGuided`, the estimate keeps the search from the starts to the states that may be on a route within a bound.
template <class Rules, class Perimeter, bool IsGuided> struct BothEnds {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    Space<Rules>& space;
    Perimeter& perimeter;
    bool by_label;
    Nodes<State> nodes = {};
    Vector<unsigned> parents = {};
    Int next_bound = hopeless;  // below which the last pass has ruled out every route
    Int moves_left = most_int;  // for the pass that does without the estimate, which gives up once this is negative
    bool uses_estimate = false;

    List<Successor<State>> moves_in_order(Frame& frame) {
        if (!by_label) return space.expand(frame);
        const auto moves = space.labelled(frame.state);
        return sorted_by(moves, List<Text>{space.out.labels.items, moves.size}, false);
    }

    // Enters states from which at most `left` moves remain of the bound.
    void enter(List<Successor<State>> moves, Int parent, [[maybe_unused]] Int left, [[maybe_unused]] Int bound) {
        if constexpr (IsGuided) {
            Int kept = 0;
            for (const auto& move : moves) {
                const Int estimate = uses_estimate ? space.estimate_of(move.state) : 0;
                if (estimate <= left) moves[kept++] = move;
                else if (estimate != hopeless) next_bound = least(next_bound, add(bound - left, estimate));
            }
            moves.size = kept;
        }
        nodes.pack(moves);
        for (const auto& move : moves)
            if (nodes.add(move) == parents.size) parents.push(parent);
    }

    RARE List<State> route(Int within) {
        if constexpr (IsGuided) {
            const Int share = moves_left = space.must_test_estimate ? first_reserve.share() : -1;
            const List<State> found = pass(within);
            first_reserve.moves -= share - greatest(moves_left, least(share, 0));
            return moves_left >= 0 ? found : deepened(within);
        } else return pass(within);
    }

    // Raises the bound until there is a route. The perimeter stays, and grows with the work of all the passes.
    RARE List<State> deepened(Int within) {
        uses_estimate = true, moves_left = most_int;
        for (Int bound = 0, step = 1, before = 0;;) {
            Nodes<State> old;
            nodes.move_to(old), parents.size = 0, next_bound = hopeless;
            const List<State> found = pass(bound);
            if (found.size || next_bound == hopeless || next_bound > within) return found;
            // Where the passes grow slowly, it takes longer steps. A bound that is too high only costs time.
            if (nodes.count() > few_states / 8 && nodes.count() < 2 * before) step *= 2;
            before = nodes.count(), bound = least(greatest(next_bound, add(bound, step)), within);
        }
    }

    // The first of the shortest routes, in the order of the moves or of their labels. Every route that is not yet ruled
    // out passes through the last layer, whose nodes are in that order.
    HOT List<State> pass(Int within) {
        enter(space.first_moves(), no_node, within, within);
        const Arena::Mark mark = scratch.mark();
        for (Int first = 0, left = within, most_moves = 1; first < nodes.count(); left--) {
            if constexpr (IsGuided) {
                moves_left -= 2 * most_moves * (nodes.count() - first);  // the perimeter may make as many again
                if (moves_left < 0) break;
            }
            const Int end = nodes.count(), radius = perimeter.reach(end - first, left);
            Int nearest = 0, least_distance = hopeless;
            for (Int node = first; node < end; node++, scratch.release(mark)) {
                space.visit();
                Frame frame(nodes, node);
                if (const Int distance = perimeter.distance(frame); distance < least_distance)
                    nearest = node, least_distance = distance;
            }
            if (least_distance != hopeless && least_distance <= left) return route_through(nearest, least_distance);
            if (radius >= left) {
                if constexpr (IsGuided)
                    if (uses_estimate && (radius != hopeless || least_distance != hopeless))
                        next_bound = add(within, 1);
                break;
            }
            for (; first < end; first++, scratch.release(mark)) {
                spend(16);
                Frame frame(nodes, first);
                const auto moves = moves_in_order(frame);
                perimeter.note_moves(frame.state, moves);
                most_moves = greatest(most_moves, moves.size);
                enter(moves, first, left - 1, within);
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
