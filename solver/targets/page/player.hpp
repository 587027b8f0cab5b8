// What a page may ask of compiled rules. States stay here, and the page knows each by a number.
// `player/engine.js` asks, and has the types of the replies.
#pragma once
#include "engines/native/search/best_first.hpp"
#include "engines/native/search/margins.hpp"
#include "engines/native/search/valued_queries.hpp"
#include "targets/page/messages.hpp"

namespace puzzle {

enum class PageTask : int { starts, state, moves, view, route, reply, choice };

// `number` is that of a view, or how many moves ahead to look. `depth` and `cost` are those of the moves made.
inline struct {
    PageTask task;
    int state, number, depth;
    Int cost;
} wanted_by_page;

template <class State> inline PerRun<Vector<State>> states_of_page;

template <class State> Int numbered(const State& state) {
    states_of_page<State>->push(keep(state, lasting));
    return states_of_page<State>->size - 1;
}

template <class State> State state_at_hand() { return states_of_page<State>->items[wanted_by_page.state]; }

// The place, among a state's moves, of the cheapest that leads to another.
template <class Rules, class State> Int move_between(Space<Rules>& space, const State& from, const State& to) {
    const auto moves = space.labelled(from);
    Int best = -1;
    for (Int at = 0; at < moves.size; at++)
        if (equal(moves[at].state, to) && (best < 0 || moves[at].cost < moves[best].cost)) best = at;
    return best;
}

template <class Rules, class... View> void describe(Space<Rules>& space, View... views) {
    using State = typename Rules::State;
    if (wanted_by_page.task == PageTask::starts) {
        Builder<Int> numbers;
        for (const State& start : space.starts) numbers.push(numbered(start));
        return tell(numbers.list());
    }
    typename Rules::Frame frame(state_at_hand<State>());
    if (wanted_by_page.task == PageTask::state) return tell(tuple(frame.state, space.is_goal(frame)));
    if (wanted_by_page.task == PageTask::view) {
        [[maybe_unused]] int number = 0;
        return ((number++ == wanted_by_page.number ? tell(views(frame)) : void()), ...);
    }
    auto& out = space.out;
    out.keeps_stakes = out.labels_choices = true;
    space.labelled(frame.state);
    const List<Text> choices = copy_of(List<Text>{out.labels.items, out.labels.size});
    out.labels_choices = false;
    const auto moves = space.labelled(frame.state);
    Builder<Tuple<Int, Text, Text, Int, Int, Int, bool>> found;
    for (Int at = 0; at < moves.size; at++) {
        const Stake stake = out.stakes.size ? out.stakes[at] : Stake{0, 1, true};
        found.push(tuple(numbered(moves[at].state), out.labels[at], choices[at], moves[at].cost, stake.score,
                         stake.weight, stake.begins_choice));
    }
    tell(found.list());
}

// A route is told as whether there is one, and the place of each of its moves.
template <class Rules, class... View> Null serve_puzzle(Question<Rules> question, View... views) {
    using State = typename Rules::State;
    const bool is_search = wanted_by_page.task == PageTask::route;
    if (is_search) question.starts = list_of<State>({state_at_hand<State>()});
    Space<Rules> space(question);
    if (!is_search) return describe(space, views...), Null{};
    BestFirst<Rules> search(space, most_int, Wanted::first_goal);
    search.sweep();
    const List<State> route = search.best_route();
    Builder<Int> places;
    for (Int at = 1; at < route.size; at++) places.push(move_between(space, route[at - 1], route[at]));
    return tell(tuple(route.size > 0, places.list())), Null{};
}

// A reply is told as the position's worth, and the place of a best move.
template <class Rules, class Frame, class Side, class... View>
Null serve_game(const Question<Rules>& question, Int (*ending)(Frame&), Int (*stuck)(Frame&), Side side, Int when_stuck,
                View... views) {
    Game<Rules> game(question, ending, stuck, side, when_stuck);
    if (wanted_by_page.task != PageTask::reply) return describe(game, views...), Null{};
    const auto state = state_at_hand<typename Rules::State>();
    BestPlay<Rules> play(game, wanted_by_page.number ? victory - wanted_by_page.number : 1);
    const Int score = play.score_of(state, true);
    Builder<Text> labels;
    const auto next = play.moves_scoring(score ? score : 1 - play.least_win, state, 0, 1, labels);
    return tell(tuple(score, move_between(game, state, next))), Null{};
}

// The same in a game with scores, where the worth is what the player to move will gain, less what the other will.
template <class Rules, class Frame, class Side, class... View>
Null serve_margin(const Question<Rules>& question, Int (*final_score)(Frame&), bool has_final_score,
                  Int (*ending)(Frame&), Side side, View... views) {
    Game<Rules> game(question, ending, nullptr, side, unsettled);
    if (wanted_by_page.task != PageTask::reply) return describe(game, views...), Null{};
    MarginSearch<Rules> play(game, final_score, has_final_score);
    if (wanted_by_page.number) play.horizon = wanted_by_page.number;
    const Int here = play.start_at(state_at_hand<typename Rules::State>(), wanted_by_page.depth % 2);
    const Int worth = play.search(here);
    Int best = 0;
    play.each_reaching(here, worth, [&](auto, Int place) { return best = place, false; });
    return tell(tuple(worth, best)), Null{};
}

// The advice is told as the label of the best choice, if there is one, and the value of the state. For the aim
// `route` there is no label if it is best to stop.
template <Aim For, class Rules, class Frame, class Within, class... View>
Null serve_valued(Question<Rules> question, Scoring<Frame> scoring, Within within, View... views) {
    using State = typename Rules::State;
    if (wanted_by_page.task != PageTask::choice) {
        Space<Rules> space(question);
        return describe(space, views...), Null{};
    }
    question.starts = list_of<State>({state_at_hand<State>()});
    if constexpr (is_same<Within, Bound>) within.value -= within.is_given ? wanted_by_page.cost : 0;
    auto advise = [](List<Text> labels, auto value) {
        return tell(tuple(between(labels, 0, least(labels.size, 1)), as<Optional<Real>>(value))), Null{};
    };
    if constexpr (For == Aim::route) {
        const auto found = best<true>(question, scoring, within).fields;
        const Real score = field<1>(found) ? static_cast<Real>(as<Int>(field<2>(found))) : 0;
        return advise(field<4>(found), only_if(field<1>(found), score));
    } else {
        const auto found = average<For, true, true>(question, scoring, within, nullptr).fields;
        constexpr int value = For == Aim::score ? 2 : 1, labels = For == Aim::chance ? 2 : 3;
        return advise(field<labels>(found), field<value>(found));
    }
}

inline void begin_task(int task, int state, int number, int depth, Real cost) {
    wanted_by_page = {static_cast<PageTask>(task), state, number, depth, static_cast<Int>(cost)};
    run_number = 1;  // lets are kept from one task to the next
    scratch.clear();
}

}  // namespace puzzle
