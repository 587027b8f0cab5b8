// Counting walks while keeping only the states that the last move has reached.
#pragma once
#include "engines/native/search/counts.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules, class Modulus> struct WalkLayer {
    using State = typename Rules::State;
    static constexpr Int batch = 64;
    Space<Rules>& space;
    Nodes<State> nodes;
    decltype(counts_for(Modulus{})) ways;  // to each node in an even and in an odd number of moves
    Int made = 0;

    RARE WalkLayer(Space<Rules>& space, Modulus modulus) : space(space), ways(counts_for(modulus)) {
        const auto starts = space.first_moves();
        nodes.pack(starts);
        ways.pad(2 * starts.size + 2);
        for (const auto& start : starts) *ways.at(place(nodes.node_of(start))) = 1;
    }

    Int place(Int node) const { return 2 * node + made % 2; }

    // Makes one more move. `watch` is shown each state with its successors.
    template <class Watch> HOT void advance(Watch watch) {
        Nodes<State> last;
        nodes.move_to(last);
        const Int before = made++ % 2;
        const Arena::Mark mark = scratch.mark();
        Vector<Successor<State>>& moves = space.out.moves;
        for (Int first = 0; first < last.count(); scratch.release(mark)) {
            Int ends[batch], taken = 0;
            for (moves.size = 0; taken < batch && first + taken < last.count() && moves.size < batch; taken++) {
                space.visit();
                typename Rules::Frame frame(last, first + taken);
                watch(frame.state, space.expand(frame, moves.size));
                ends[taken] = moves.size;
            }
            const List<Successor<State>> all = {moves.items, moves.size};
            nodes.make_room(all, nodes.next_review && nodes.try_packing(all));
            ways.pad(2 * (nodes.count() + all.size) + 2);
            for (Int each = 0, at = 0; each < taken; each++, first++) {
                for (; at < ends[each]; at++) ways.add(place(nodes.add(all[at])), 2 * first + before);
                ways.clear(2 * first + before);
            }
        }
    }

    // The walks of this length that end in a goal.
    RARE List<Int> walks(Int length) {
        while (made < length && nodes.count()) advance([](const State&, List<Successor<State>>) {});
        const Int total = 1 - made % 2;  // no node has this place now
        const Arena::Mark mark = scratch.mark();
        for (Int node = 0; node < nodes.count(); node++, scratch.release(mark)) {
            spend(16);
            typename Rules::Frame frame(nodes, node);
            if (space.is_goal(frame)) ways.add(total, place(node));
        }
        return ways.digits(total);
    }
};

}  // namespace puzzle
