// The best route, by trying every one with no table. That is quickest, and takes no memory, where few routes meet: as
// when a walk may not enter a cell twice. It gives up once a sample of the states shows that they come again and again.
#pragma once
#include "engines/native/search/prospects.hpp"

namespace puzzle {

template <class Rules> struct RouteTree {
    using Totals = Worth<Aim::route, Int>;
    static constexpr Int deepest = 256, most_repeats = 6, sample_step = 256;
    Prospects<Rules, Aim::route>& graph;
    Bound within;
    Int path[deepest + 1] = {};  // the start's number, and then the place of each move
    Vector<Int> best_path;
    Totals best = {};
    Slots sample;  // of the states whose hash is a multiple of `sample_step`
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

    // Says whether it has tried all the routes from here. Their moves go after the first `kept` of `out.moves`.
    HOT bool try_all(const typename Rules::State& state, Totals so_far, Int depth, Int kept) {
        const Bits code = mix(hash(state.fields) + (within.is_given ? mix(so_far.cost) : 0));
        if ((code >> 24) % sample_step == 0) add_to_sample(code);
        if (--visits_left < 0) return false;
        if (depth == deepest) return false;
        graph.visit();
        typename Rules::Frame frame(state);
        const bool is_goal = graph.is_goal(frame);
        if (is_goal || !graph.has_goal)
            if (const Totals totals = so_far.plus({graph.final_score(frame), 0});
                !best_path.size || totals.beats(best, 0))
                end_route(totals, depth);
        if (is_goal) return true;
        const Int end = kept + graph.Space<Rules>::expand(frame, kept).size;
        const Arena::Mark mark = scratch.mark();
        for (Int at = kept; at < end; at++) {
            const Totals totals = so_far.plus({graph.out.stakes[at].score, graph.out.moves[at].cost});
            if (within.is_given && totals.cost > within.value) continue;
            path[depth + 1] = at - kept;
            if (!try_all(graph.out.moves[at].state, totals, depth + 1, end)) return false;
            scratch.release(mark);
        }
        return true;
    }

    bool try_all() {
        for (; path[0] < graph.starts.size; path[0]++)
            if (!try_all(graph.starts[path[0]], {}, 0, 0)) return false;
        return true;
    }
};

}  // namespace puzzle
