// A game of two players, and the scores of its positions, as `engines/games/game_rules.py` defines them.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

// For the player to move, a win in n moves scores `victory - n`, a loss the negative of that, and a draw 0.
constexpr Int victory = (1 << 30) - 1;
constexpr Int unsettled = 2;  // beside 1, -1 and 0 for a game that is won, lost or drawn

// A score, or a bound on one, as seen one move earlier.
INLINE Int backed_up(Int score, bool turns) { return (turns ? -1 : 1) * (score - sign_of(score, Int{0})); }

// The threshold to ask of the position after a move, to tell whether the move scores at least this one.
INLINE Int threshold_after(Int threshold, bool turns) {
    if (threshold > 1) threshold++;
    if (threshold < 0) threshold--;
    return turns ? 1 - threshold : threshold;
}

// How many moves ahead a threshold looks. Those of 0 and 1 look to the end.
INLINE Int horizon(Int threshold) { return threshold > 0 ? victory - threshold : victory + threshold - 1; }

struct ScoreBounds {
    Int low, high;

    bool decides(Int threshold) const { return low >= threshold || high < threshold; }
    INLINE ScoreBounds earlier(bool turns) const {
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
    ScoreBounds unknown;  // of any position that `ending` leaves unsettled

    // `when_stuck` is what `stuck` gives, or `unsettled` if that varies.
    Game(const Question<Rules>& question, Int (*ending)(Frame&), Int (*stuck)(Frame&), Int (*side)(Frame&),
         Int when_stuck)
        : Space<Rules>(question),
          ending(ending),
          stuck(stuck),
          side(side),
          unknown{when_stuck == 0 || when_stuck == 1 ? 1 - victory : -victory,
                  when_stuck <= 0 ? victory - 1 : victory} {}

    INLINE static Int asked(Int (*rule)(Frame&), Frame& frame) {
        const Blame blame(frame, Task::goal);
        return rule ? rule(frame) : 0;
    }

    INLINE bool turns(Int before, Int after) const { return !side || before != after; }

    // Bounds on the score that need no look at the moves.
    INLINE ScoreBounds static_bounds(Frame& frame) const {
        const Int end = asked(ending, frame);
        return end == unsettled ? unknown : ScoreBounds{end * victory, end * victory};
    }

    // Bounds on the score from whether there is any move. That move goes after the first `kept` of `out.moves`.
    [[gnu::noinline]] ScoreBounds bounds_by_one_move(Frame& frame, Int kept) {
        this->out.wanted = this->out.the_first;
        const bool has_move = this->expand(frame, kept).size;
        this->out.wanted = this->out.all;
        const Int end = has_move ? 0 : victory * asked(stuck, frame);
        return has_move ? ScoreBounds{1 - victory, victory - 1} : ScoreBounds{end, end};
    }
};

}  // namespace puzzle
