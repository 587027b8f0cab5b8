// The `simulate` query, as `engines/graphs/simulation.py` answers it.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/space.hpp"

namespace puzzle {

// Whether no rule could tell two states apart. Equal ones `MayDiffer` if they hold dicts, or values of several types.
template <bool MayDiffer, class Fields> INLINE bool is_identical(const Fields& one, const Fields& other) {
    auto are_equal = [&](bool flat) INLINED {  // the flat variables are the quickest to tell apart
        return all_places<Fields::count>([&](auto i) INLINED {
            return is_flat<FieldType<i.at, Fields>> != flat || equal(field<i.at>(one), field<i.at>(other));
        });
    };
    if (!are_equal(true) || !are_equal(false)) return false;
    if constexpr (MayDiffer) {
        Writer first{false}, second{false};
        first.write(one), second.write(other);
        const Builder<Byte>&a = first.bytes, &b = second.bytes;
        return a.size == b.size && !__builtin_memcmp(a.items, b.items, a.size);
    } else return true;
}

// The totals are added up only if they are read, since they may pass 64 bits.
template <bool MayDiffer, bool HasCost, bool HasScore, class Rules, class Frame>
auto simulate(const Question<Rules>& question, Bound steps, Int (*final_score)(Frame&)) {
    require(question.starts.size == 1 && steps.value >= 0);
    Space<Rules> space(question);
    space.out.wanted = space.out.the_first, space.out.keeps_stakes = HasScore;
    Ferry ferry;
    OwnArena home;  // of the saved state
    typename Rules::State state = question.starts[0], saved = state;
    const Int most = steps.is_given ? steps.value : -1;
    Int cost = 0, score = 0, saved_at = 0, saved_cost = 0, saved_score = 0;
    for (Int made = 0;;) {
        const Int cached_before = values_cached;
        Frame frame(state);
        const bool is_solved = space.is_goal(frame);
        if (is_solved || made == most || !space.expand(frame).size) {
            if constexpr (HasScore) score = add(score, final_score(frame));
            values_cached = cached_before;
            return answer(false, is_solved, made, cost, score, ferry.land(state));
        }
        space.visit();
        values_cached = cached_before;  // those of the frame, which is done with
        if constexpr (HasCost) cost = add(cost, space.out.moves[0].cost);
        if constexpr (HasScore) score = add(score, space.out.stakes[0].score);
        state = ferry.carry(space.out.moves[0].state);
        made++;
        if (__builtin_expect(is_identical<MayDiffer>(state.fields, saved.fields), 0)) {
            if (!steps.is_given) fail("the simulation never ends");
            const Int laps = (most - made) / (made - saved_at);
            cost = add(cost, multiply(laps, cost - saved_cost));
            score = add(score, multiply(laps, subtract(score, saved_score)));
            made += laps * (made - saved_at);
        } else if (__builtin_expect(made & (made - 1), 1)) continue;
        home.clear();
        saved = Mover{home, ferry.homes[ferry.home], false}.moved(state);
        saved_at = made, saved_cost = cost, saved_score = score;
    }
}

}  // namespace puzzle
