// The far end that an author gives: the goal states, and the `backward` moves that lead from them.
//
// That those moves undo the others is a claim. It is tested on some of the moves that a search makes from either end,
// and `engines/graphs/far_end.py` words the error.
#pragma once
#include "engines/native/search/long_walks.hpp"
#include "engines/native/search/walk_layer.hpp"

namespace puzzle {

template <class Rules, class Back> struct FarEnd {
    using State = typename Rules::State;
    using Moves = List<Successor<State>>;
    Space<Rules>& space;
    Space<Back> back;
    Successors<State> returns = {};
    Int watched = 0;

    // Of the states that the goal's equations give, only those count that meet the rest of it.
    RARE FarEnd(Space<Rules>& space, List<State> ends)
        : space(space), back({{}, nullptr, nullptr, nullptr, false, false, space.tells_equal_states_apart}) {
        Builder<State> goals;
        for (const State& end : ends)
            if (typename Rules::Frame frame(end); space.is_goal(frame)) goals.push(end);
        back.starts = goals.list();
    }

    // Tests one of a state's moves against the `Other` way's. For counting there must be as many ways back.
    template <class Other> INLINE void watch(const State& state, Moves moves, bool is_counting) {
        watched++;
        if (moves.size && (watched < 4096 || watched % 61 == 0)) test<Other>(state, moves, is_counting);
    }

    template <class Other> [[gnu::noinline]] void test(const State& state, Moves moves, bool is_counting) {
        auto times = [](Moves among, const State& wanted) {
            Int found = 0;
            for (const auto& move : among) found += equal(move.state, wanted) ? 1 : 0;
            return found;
        };
        typename Rules::Frame frame(moves[static_cast<Int>(mix(watched) >> 32) % moves.size].state);
        returns.moves.size = 0;
        Other::moves(frame, returns);
        const Int ways_back = times({returns.moves.items, returns.moves.size}, state);
        if (is_counting ? ways_back != times(moves, frame.state) : !ways_back)
            fail("the `backward` moves are not the moves turned round");
    }

    // Counts walks from both ends, until they meet.
    template <class Modulus> RARE List<Int> walks(Int length, Modulus modulus) {
        WalkLayer<Rules, Modulus> near(space, modulus);
        WalkLayer<Back, Modulus> far(back, modulus);
        while (near.made + far.made < length && near.nodes.count() && far.nodes.count())
            if (near.nodes.count() <= far.nodes.count())
                near.advance([&](const State& state, Moves moves) { watch<Back>(state, moves, true); });
            else far.advance([&](const State& state, Moves moves) { watch<Rules>(state, moves, true); });
        Int total = 0;
        const Arena::Mark mark = scratch.mark();
        for (Int node = 0; node < far.nodes.count(); node++, scratch.release(mark)) {
            spend(16);
            const Int met = near.nodes.find(far.nodes.state(node));
            if (met < 0) continue;
            const List<Int> one = near.ways.digits(near.place(met)), other = far.ways.digits(far.place(node));
            if (const Int by = near.ways.modulus) total = add_modulo(total, multiply_modulo(one[0], other[0], by), by);
            else if (Int product; is_large(one) || is_large(other) ||
                                  __builtin_mul_overflow(one[0], other[0], &product) ||
                                  __builtin_add_overflow(total, product, &total))
                return near.walks(length);
        }
        return list_of<Int>({total});
    }
};

// The states near the far end, as `route_from_both_ends` wants them.
template <class Rules, class Back> struct GivenPerimeter : FarEnd<Rules, Back> {
    using State = typename Rules::State;
    Nodes<State> nodes = {};
    Vector<unsigned> distances = {};
    Int expanded = 0, radius = 0, credit = 0;

    RARE GivenPerimeter(Space<Rules>& space, List<State> ends) : FarEnd<Rules, Back>(space, ends) {
        enter(this->back.first_moves());
    }

    void enter(List<Successor<State>> moves) {
        nodes.pack(moves);
        for (const auto& move : moves)
            if (nodes.add(move) == distances.size) distances.push(radius);
    }

    HOT Int reach(Int work, Int most) {
        const Arena::Mark mark = scratch.mark();
        for (credit += work; radius < most && expanded < nodes.count() && nodes.count() - expanded <= credit;) {
            credit -= nodes.count() - expanded;
            radius++;
            for (const Int end = nodes.count(); expanded < end; scratch.release(mark)) {
                this->space.visit();
                typename Rules::Frame frame(nodes, expanded++);
                const auto moves = this->back.expand(frame);
                this->template watch<Rules>(frame.state, moves, false);
                enter(moves);
            }
        }
        return expanded < nodes.count() ? radius : hopeless;
    }

    Int distance(typename Rules::Frame& frame) {
        const Int node = nodes.find(frame.state);
        return node < 0 ? hopeless : distances[node];
    }

    void note_moves(const State& state, List<Successor<State>> moves) {
        this->template watch<Back>(state, moves, false);
    }
};

// What a query is given for its `backward` moves.
template <class Back> struct Backward {
    List<typename Back::State> ends;

    template <class Rules> auto far_end(Space<Rules>& space) const { return FarEnd<Rules, Back>(space, ends); }
    template <class Rules> auto perimeter(Space<Rules>& space) const {
        return GivenPerimeter<Rules, Back>(space, ends);
    }
};

template <class Back> Backward<Back> backward(Back, List<typename Back::State> ends) { return {ends}; }

}  // namespace puzzle
