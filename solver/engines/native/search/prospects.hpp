// What a state graph offers a player with some aim, as a graph to value. It follows `engines/valuation/prospects.py`.
#pragma once
#include "engines/native/search/space.hpp"
#include "engines/native/search/valuation.hpp"

namespace puzzle {

// What a valued query asks, beside its `Question`.
template <class Frame> struct Scoring {
    Int (*final_score)(Frame&);
    bool has_goal;
    bool allows_choices;
};

template <class Frame> Scoring<Frame> scoring(Int (*final_score)(Frame&), bool has_goal, bool allows_choices) {
    return {final_score, has_goal, allows_choices};
}

template <class Rules, Aim For> struct Prospects : Space<Rules>, Scoring<typename Rules::Frame> {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    Nodes<State> nodes;
    Arena::Mark mark;
    Bits last_key = 0, last_step = 0;

    // The starts are the first nodes.
    RARE Prospects(const Question<Rules>& question, Scoring<Frame> scoring)
        : Space<Rules>(question), Scoring<Frame>(scoring) {
        this->out.keeps_stakes = nodes.may_page = true;
        const auto starts = this->first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) nodes.node_of(start);
        mark = scratch.mark();
    }

    Int count() const { return nodes.count() + Arc::first_state; }

    // A search in depth cannot batch its look-ups, and would wait for memory at each. But it often goes on by equal
    // steps, as through a table, so the keys that it will want some states from now can be guessed.
    INLINE void look_ahead(Bits key, List<Successor<State>> moves) {
        const Bits step = key - last_key;
        if (step == last_step && nodes.shape != nodes.paged)
            for (const auto& move : moves) nodes.prefetch((move.key + 8 * step) & nodes.codec.mask);
        last_key = key, last_step = step;
    }

    INLINE void expand(Int node, Vector<Arc>& arcs) {
        scratch.release(mark);
        this->visit();
        Frame frame(nodes, node - Arc::first_state);
        auto end = [&] { arcs.push({Arc::end, true, 1, 0, For == Aim::chance ? 1 : this->final_score(frame)}); };
        if (this->is_goal(frame)) return end();
        if (For == Aim::route && !this->has_goal) end();
        const auto moves = Space<Rules>::expand(frame);
        if (For != Aim::route && !this->has_goal && !moves.size) end();
        if constexpr (is_flat<State>) nodes.make_room(moves, nodes.try_packing(moves));
        else nodes.make_room(moves, nodes.try_packing(moves, frame.state));
        const Bits key = nodes.keys[node - Arc::first_state];
        look_ahead(key, moves);
        Arc* added = moves.size ? &arcs.extend(moves.size) : nullptr;
        for (Int at = 0; at < moves.size; at++) {
            const Stake& stake = this->out.stakes[at];
            if (at && stake.begins_choice && !this->allows_choices) fail("a state has more than one choice");
            const Int after = moves[at].key == key ? node : nodes.add(moves[at]) + Arc::first_state;
            added[at] = {static_cast<unsigned>(after), For == Aim::route || stake.begins_choice, stake.weight,
                         moves[at].cost, For == Aim::chance ? 0 : stake.score};
        }
    }
};

}  // namespace puzzle
