// A game of two players, and what its positions are worth. `engines.games.game_rules.py` is the meaning.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

// To the player to move, a win in n moves is worth `victory - n`, a loss the opposite of that, and a draw 0.
constexpr Int victory = (1 << 30) - 1;
constexpr Int unsettled = 2;  // beside 1, -1 and 0 for a game that is won, lost or drawn

// A worth, or a bound on one, as it is a move earlier.
INLINE Int backed_up(Int worth, bool turns) { return (turns ? -1 : 1) * (worth - sign_of(worth, Int{0})); }

// What must be asked of the position after a move, to tell whether the move is worth at least `bar`.
INLINE Int bar_after(Int bar, bool turns) {
    bar += (bar > 1) - (bar < 0);
    return turns ? 1 - bar : bar;
}

// How many moves ahead a bar looks. Those of 0 and 1 look to the end.
INLINE Int reach_of(Int bar) { return bar > 0 ? victory - bar : victory + bar - 1; }

struct Worth {
    Int low, high;

    bool decides(Int bar) const { return low >= bar || high < bar; }
    INLINE Worth earlier(bool turns) const {
        return {backed_up(turns ? high : low, turns), backed_up(turns ? low : high, turns)};
    }
};

template <class Rules> struct Game : Space<Rules> {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    using Blame = typename Space<Rules>::Blame;
    Int (*ending)(Frame&);
    Int (*stuck)(Frame&);
    Int (*side)(Frame&);  // or null, if the players take turns
    Worth unknown;        // of any position that `ending` leaves unsettled

    // `when_stuck` is what `stuck` gives, or `unsettled` if that varies.
    Game(const Question<Rules>& question, Int (*ending)(Frame&), Int (*stuck)(Frame&), Int (*side)(Frame&),
         Int when_stuck)
        : Space<Rules>(question),
          ending(ending),
          stuck(stuck),
          side(side),
          unknown{(when_stuck == 0 || when_stuck == 1) - victory, victory - (when_stuck <= 0)} {}

    INLINE static Int asked(Int (*rule)(Frame&), Frame& frame) {
        const Blame blame(frame, Task::goal);
        return rule ? rule(frame) : 0;
    }

    INLINE bool turns(Int before, Int after) const { return !side || before != after; }

    // What can be told without looking at the moves.
    INLINE Worth at_a_glance(Frame& frame) const {
        const Int end = asked(ending, frame);
        return end == unsettled ? unknown : Worth{end * victory, end * victory};
    }

    // What can be told by looking for one move, which goes after the first `kept` of `out.moves`.
    [[gnu::noinline]] Worth at_a_second_glance(Frame& frame, Int kept) {
        this->out.wanted = this->out.the_first;
        const bool has_move = this->expand(frame, kept).size;
        this->out.wanted = this->out.all;
        const Int end = has_move ? 0 : victory * asked(stuck, frame);
        return has_move ? Worth{1 - victory, victory - 1} : Worth{end, end};
    }
};

}  // namespace puzzle
