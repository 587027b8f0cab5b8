// An author's estimate may be wrong, so a search does without it where it can. See `engines/graphs/python_search.py`.
#pragma once

#include "engines/native/search/best_first.hpp"

namespace puzzle {

constexpr Int small_search = 20000;
constexpr Int large_search = 2000000;  // if the estimate was seen to be inconsistent, or no route was found with it

// An export has no time for those. Its searches share a reserve of moves that they may make without the estimate.
struct Reserve {
    static constexpr Int moves_a_search = 256;
    Int moves;

    // What the next search may make. It then takes from `moves` those that it did.
    Int share() { return (moves += moves_a_search) / 2; }
};
inline Reserve first_reserve = {1 << 17}, reserve_for_doubts = {1 << 20};

template <class Rules> bool ends_within(BestFirst<Rules>& search, Reserve& reserve) {
    bool has_ended = false;
    for (const Int most = reserve.share(); !has_ended && search.moves_made < most;) {
        if (!ask(Request::spare_room, 2 * search.nodes.bytes())) break;
        has_ended = search.sweep(search.visits + search.visits / 8 + 1);
    }
    return reserve.moves -= search.moves_made, has_ended;
}

// Whether a search with no estimate ends within so many visits. Where each move costs 1, it visits states in the order
// that it meets them. So once it has met more than that many, it can end only if one of the first is a goal.
template <class Rules> bool ends_within(BestFirst<Rules>& search, Int most_visits) {
    if constexpr (Rules::unit_costs) {
        while (search.nodes.count() <= most_visits)
            if (search.sweep(least(search.visits + 256, most_visits))) return true;
        bool has_goal = search.goals.size > 0;
        for (Int node = search.visits; node < most_visits && !has_goal; node++) {
            Turn turn;
            spend(16);
            typename Rules::Frame frame(search.nodes, node);
            has_goal = search.space.is_goal(frame);
            turn.end();
        }
        if (!has_goal) return false;
    }
    return search.sweep(most_visits);
}

// Gives `finish` each search that ends, of which the last one counts. Says whether that one used the estimate.
template <class Rules, class Drive, class Finish>
bool search_for_goals(Space<Rules>& space, Int within, Wanted wanted, Drive drive, Finish finish) {
    const auto estimate = space.estimate;
    auto ends_unguided = [&](bool is_in_doubt) {
        if (!space.must_test_estimate) return false;
        space.estimate = nullptr;
        BestFirst<Rules> search(space, within, wanted);
        bool has_ended;
        if constexpr (has_python) has_ended = ends_within(search, is_in_doubt ? large_search : small_search);
        else has_ended = ends_within(search, is_in_doubt ? reserve_for_doubts : first_reserve);
        if (has_ended) finish(search, search.best_route());
        space.estimate = estimate;
        return has_ended;
    };
    if (ends_unguided(false)) return false;
    bool is_doubted = false;
    {
        BestFirst<Rules> search(space, within, wanted);
        const auto route = drive(search);
        finish(search, route);
        is_doubted = search.is_estimate_inconsistent || (!route.size && (has_python || within == most_int));
    }
    if (is_doubted && ends_unguided(true)) return false;
    if constexpr (has_python)
        if (space.must_test_estimate && !space.is_asked_by_python) ask(Request::estimate, 0);
    return estimate;
}

}  // namespace puzzle
