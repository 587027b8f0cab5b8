// The best route, by trying every one with no table. That is quickest, and takes no memory, where few routes meet: as
// when a walk may not enter a cell twice. It gives up once a sample of the states shows that they come again and again.
#pragma once
#include "engines/native/search/prospects.hpp"

namespace puzzle {

template <class Rules> struct RouteTree {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    using Totals = Worth<Aim::route, Int>;
    static constexpr Int deepest = 256, most_repeats = 6, sample_step = 256;
    Prospects<Rules, Aim::route>& graph;
    Bound within;
    Int path[deepest + 1] = {};  // the start's number, and then the place of each move
    Vector<Int> best_path;
    Totals best = {};
    Slots sample;  // of one state in `sample_step`, by its hash
    Int sampled = 0, visits_left = 8 * most_repeats * sample_step;

    RouteTree(Prospects<Rules, Aim::route>& graph, Bound within) : graph(graph), within(within) {}

    RARE void end_route(Totals totals, Int depth) {
        best = totals, best_path.size = 0;
        for (Int at = 0; at <= depth; at++) best_path.push(path[at]);
    }

    // A new state in the sample stands for many, and earns the visits that those may take.
    [[gnu::noinline]] void add_to_sample(Bits code) {
        sample.allow(sampled);
        Bits& slot = sample.find(code, [](Int) { return true; });
        if (!slot) slot = Slots::slot_for(code, sampled++), visits_left += most_repeats * sample_step;
    }

    // Stands in for `Successors`, and follows each move as soon as it is offered. It is full once it has given up.
    struct Follower {
        struct {
            void push(Text) {}
        } labels;
        RouteTree& tree;
        const Frame& frame;
        Totals so_far;
        Int depth, place, score;

        void begin_choice() {}
        bool names_choices() const { return false; }
        bool is_full() const { return tree.visits_left < 0; }
        INLINE void note(Int of_move, Int) { score = of_move; }

        INLINE bool add(const State& state, Int cost) {
            const Totals totals = so_far.plus({score, cost});
            tree.path[depth + 1] = place++;
            if (tree.graph.promises) tree.graph.keep_promises(state);
            if (tree.within.is_given && totals.cost > tree.within.value) return false;
            tree.try_from(state, totals, depth + 1);
            blamed_state = &frame.state, blamed_task = Task::moves;
            return is_full();
        }
    };

    HOT void try_from(const State& state, Totals so_far, Int depth) {
        const Bits code = stir(hash(state.fields), within.is_given ? so_far.cost : 0);
        if (stir(code, 0) <= ~0ULL / sample_step) add_to_sample(mix(code));
        visits_left = depth == deepest ? -1 : visits_left - 1;
        if (visits_left < 0) return;
        graph.visit();
        const Arena::Mark mark = scratch.mark();
        Frame frame(state);
        const bool is_goal = graph.is_goal(frame);
        if (is_goal || !graph.has_goal)
            if (const Totals totals = so_far.plus({graph.final_score(frame), 0});
                !best_path.size || totals.beats(best, 0))
                end_route(totals, depth);
        if (!is_goal) {
            const typename Space<Rules>::Blame blame(frame, Task::moves);
            Follower follower = {{}, *this, frame, so_far, depth, 0, 0};
            Rules::offer(frame, follower);
        }
        scratch.release(mark);
    }

    // Says whether it has tried all the routes.
    bool try_all() {
        if constexpr (Rules::are_joint) return false;
        else {
            for (; path[0] < graph.starts.size && visits_left >= 0; path[0]++) try_from(graph.starts[path[0]], {}, 0);
            return visits_left >= 0;
        }
    }
};

}  // namespace puzzle
