// The queries on a state graph. `engines/native/query_typing.py` names the fields of each answer.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/any_route.hpp"
#include "engines/native/search/both_ends.hpp"
#include "engines/native/search/breadth_first.hpp"
#include "engines/native/search/counting.hpp"
#include "engines/native/search/deepening.hpp"
#include "engines/native/search/dense_dijkstra.hpp"
#include "engines/native/search/far_end.hpp"
#include "engines/native/search/first_route.hpp"
#include "engines/native/search/margins.hpp"
#include "engines/native/search/outcome.hpp"
#include "engines/native/search/routes.hpp"
#include "engines/native/search/simulation.hpp"
#include "engines/native/search/tested_estimate.hpp"
#include "engines/native/search/valued_queries.hpp"
#include "engines/native/search/walk_tree.hpp"

namespace puzzle {

// `within`, which leaves no starts if it is negative.
template <class Rules> inline Int most_cost(Question<Rules>& question, Bound within) {
    if (within.is_given && within.value < 0) question.starts = {};
    return within.is_given ? within.value : most_int;
}

inline bool is_left_to_python(List<Int> count) {
    require(has_python || !is_large(count), "a count needs more than 63 bits");
    return is_large(count);
}

enum class First : Byte { any, moves, labels };

template <class State> RARE auto route_answer(const Route<State>& route, bool rests_on_estimate) {
    const bool found = route.states.size > 0;
    return answer(route.is_in_doubt, rests_on_estimate, found, only_if(found, route.cost()), route.labels.list(),
                  only_if(found, found ? route.final() : State{}), route.states.list());
}

template <bool IsGuided, First Order, class Rules> RARE auto shortest(Question<Rules> question, Bound within) {
    using States = List<typename Rules::State>;
    const Int limit = most_cost(question, within);
    Space<Rules> space(question);
    States route = {};
    bool rests = false;
    if constexpr (Rules::unit_costs && !IsGuided && Order != First::labels) {  // it meets routes in the order of moves
        BreadthFirst<Rules> search(space);
        route = search.route_to(search.sweep(limit, Wanted::first_goal));
    } else if constexpr (!IsGuided && Order == First::any) route = cheapest_route(space, limit);
    else {
        auto finish = [&]([[maybe_unused]] BestFirst<Rules>& search, States found) {
            route = found;
            if constexpr (Order != First::any) {
                if (!found.size) return;
                found = first_route(search, route_through(space, found, false).cost(), Order == First::labels);
                if (found.size) route = found;
            }
        };
        if constexpr (IsGuided) rests = search_for_goals(space, limit, Wanted::first_goal, guided_route<Rules>, finish);
        else {
            BestFirst<Rules> search(space, limit, Wanted::first_goal);
            search.sweep();
            finish(search, search.best_route());
        }
    }
    return route_answer(route_through(space, route, Order == First::labels), rests);
}

// `shortest`, where each move costs 1 and the far end is known.
template <bool IsGuided, First Order, class Rules, class Far>
RARE auto shortest_from_both_ends(Question<Rules> question, Bound within, Far&& far) {
    const Int limit = most_cost(question, within);
    Space<Rules> space(question);
    auto&& perimeter = far.perimeter(space);
    const auto route =
        BothEnds<Rules, decltype(perimeter), IsGuided>{space, perimeter, Order == First::labels}.route(limit);
    return route_answer(route_through(space, route, Order == First::labels), false);
}

template <class Rules> RARE auto any_route(const Question<Rules>& question) {
    Space<Rules> space(question);
    const auto states = AnyRoute<Rules>{space}.route();
    space.estimate = nullptr;  // it was only a guide, and may be too high
    return route_answer(route_through(space, states, false), false);
}

template <class Rules, class Modulus> RARE auto all_shortest(Question<Rules> question, Bound within, Modulus modulus) {
    const Int limit = most_cost(question, within);
    Space<Rules> space(question);
    List<typename Rules::State> states = {};
    List<Int> digits = {};
    auto drive = [](BestFirst<Rules>& search) { return search.sweep(), search.best_route(); };
    auto finish = [&](BestFirst<Rules>& search, List<typename Rules::State> found) {
        states = found;
        digits = count_routes(search, modulus);
    };
    const bool rests = search_for_goals(space, limit, Wanted::all_goals, drive, finish), found = states.size > 0;
    const auto route = route_through(space, states, false);
    return answer(route.is_in_doubt || is_left_to_python(digits), rests, found, only_if(found, route.cost()), digits[0],
                  only_if(found, digits[0] == 1), digits, route.states.list());
}

// The answer to a `reachable` query. `node_at` gives the nodes in order of cost.
template <class Rules, class Value, class State, class NodeAt>
auto reachable_answer(const Nodes<State>& nodes, NodeAt node_at, Int depth, Value (*distinct)(typename Rules::Frame&),
                      bool lists_states) {
    Builder<Value> found;
    if (distinct) {
        Distinct<Value> seen;
        Turn turn;
        for (Int at = 0; at < nodes.count(); at++) {
            spend(16);
            typename Rules::Frame frame(nodes.state(node_at(at)));
            const typename Space<Rules>::Blame blame(frame, Task::distinct);
            const Int before = values_cached;
            const Index* index = seen.index;
            seen.add(distinct(frame));
            values_cached = seen.index == index ? before : before + 1;
            turn.end(seen.found.stamp());
        }
        found = seen.found;
        sort(found.items, found.size, [](const Value& a, const Value& b) { return comes_before(a, b); });
    }
    const auto states =
        collect(counted(lists_states ? nodes.count() : 0, [&](Int at) { return nodes.state(node_at(at)); }));
    return answer(false, distinct ? found.size : nodes.count(), only_if(nodes.count() > 0, depth), found.list(),
                  states);
}

template <class Rules, class Value>
auto reachable(Question<Rules> question, Bound within, Value (*distinct)(typename Rules::Frame&), bool lists_states) {
    const Int limit = most_cost(question, within);
    Space<Rules> space(question);
    if constexpr (Rules::unit_costs) {
        BreadthFirst<Rules> search(space);
        search.sweep(limit, Wanted::no_goal);
        return reachable_answer<Rules>(search.nodes, [](Int at) { return at; }, search.depth, distinct, lists_states);
    } else {
        BestFirst<Rules> search(space, limit, Wanted::no_goal);
        search.sweep();
        const Int depth = search.others.size ? search.cost_of(search.others.last()) : 0;
        return reachable_answer<Rules>(
            search.nodes, [&](Int at) { return search.others[at]; }, depth, distinct, lists_states);
    }
}

template <class Rules>
auto reachable(const Question<Rules>& question, Bound within, decltype(nullptr), bool lists_states) {
    return reachable<Rules, Null>(question, within, nullptr, lists_states);
}

// `modulus` is a `Bound`, or null for the exact count.
template <class Rules, class Modulus> RARE auto walks(const Question<Rules>& question, Bound length, Modulus modulus) {
    require(length.is_given && length.value >= 0);
    Space<Rules> space(question);
    Int next_trial = 0;
    const List<Int> digits = count_walks(space, length.value, modulus, [&](WalksSoFar so_far) -> List<Int> {
        if (so_far.states < few_states || !so_far.is_graded || length.value > deepest_search) return {};
        if (so_far.is_tree && so_far.states >= next_trial) {
            // The tree may take some thousands of times the work so far, which would have filled much memory.
            WalkTree<Rules> tree = {space, 8192 * so_far.states};
            const Int count = tree.walks(length.value), by = counts_for(modulus).modulus;
            next_trial = tree.table.visits ? most_int : 2 * so_far.states;
            if (count >= 0) return list_of<Int>({by ? count % by : count});
        }
        if (so_far.states < 32 * few_states) return {};
        return WalkLayer<Rules, Modulus>(space, modulus).walks(length.value);
    });
    return answer(is_left_to_python(digits), digits[0], digits);
}

template <class Rules, class Modulus, class Far>
RARE auto walks_from_both_ends(const Question<Rules>& question, Bound length, Modulus modulus, Far far) {
    require(length.is_given && length.value >= 0);
    Space<Rules> space(question);
    const List<Int> digits = count_walks(space, length.value, modulus, [&](WalksSoFar so_far) -> List<Int> {
        if (so_far.states < few_states || length.value > deepest_search) return {};
        return far.far_end(space).walks(length.value, modulus);
    });
    return answer(is_left_to_python(digits), digits[0], digits);
}

// Makes the moves with these labels. Of several starts, it takes the one from which they do best.
template <class Rules> RARE auto replay(const Question<Rules>& question, List<Text> labels, bool skips_illegal) {
    using State = typename Rules::State;
    Space<Rules> space(question);
    Route<State> best;
    Tuple<bool, bool, Int, Int> merit = {};
    for (const State& start : question.starts) {
        const Route<State> route = follow(space, start, labels, skips_illegal);
        typename Rules::Frame frame(route.final());
        const auto own = tuple(route.is_legal, space.is_goal(frame), route.labels.size, -route.cost());
        if (!best.states.size || less(merit, own)) best = route, merit = own;
    }
    const bool has_start = best.states.size > 0;
    return answer(false, field<0>(merit), field<1>(merit), only_if(has_start, best.cost()), best.labels.list(),
                  only_if(has_start, has_start ? best.final() : State{}), best.states.list());
}

}  // namespace puzzle
