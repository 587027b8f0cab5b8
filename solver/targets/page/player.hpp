// What a page may ask of compiled rules. States stay here, and the page knows each by a number.
// `player/engine.js` asks, and has the types of the replies.
#pragma once
#include "engines/native/runtime/recursion.hpp"
#include "engines/native/search/best_first.hpp"
#include "engines/native/search/outcome.hpp"
#include "targets/export/cubes.hpp"
#include "targets/export/formats.hpp"
#include "targets/export/shapes.hpp"
#include "targets/export/words.hpp"

namespace puzzle {

enum class PageTask : int { starts, state, moves, view, route, reply };

// `number` is that of a view, or how many moves ahead to look.
inline struct {
    PageTask task;
    int state, number;
} wanted_by_page;

template <class State> inline PerRun<Vector<State>> states_of_page;

// Each input has a wire of its own, so it may be read in any order.
template <class T> T from_page(Int number) {
    grids_from_python->size = 0;
    return input<T>(number);
}

template <class T> void tell(const T& value) { send(Request::result, 0, value); }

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
    const auto moves = space.labelled(frame.state);
    Builder<Tuple<Int, Text, Int>> found;
    for (Int at = 0; at < moves.size; at++)
        found.push(tuple(numbered(moves[at].state), space.out.labels[at], moves[at].cost));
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

inline void begin_task(int task, int state, int number) {
    wanted_by_page = {static_cast<PageTask>(task), state, number};
    run_number = 1;  // lets are kept from one task to the next
    scratch.clear();
}

}  // namespace puzzle
