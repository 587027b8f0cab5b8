// The `outcome` query, as `engines/games/best_play.py` answers it. `engines/native/game_typing.py` names the fields.
#pragma once
#include "engines/native/search/game_tree.hpp"
#include "engines/native/search/retrograde.hpp"

namespace puzzle {

// The costly parts of an answer, a bit each.
struct Part {
    static constexpr Int length = 1, best_moves = 2, line = 4, winning_moves = 8;
};

template <class Rules> struct BestPlay {
    using State = typename Rules::State;
    Game<Rules>& game;
    GameTree<Rules> tree;
    Retrograde<Rules> listing;
    Int least_win;  // the worth of the slowest win that counts
    bool is_listing = false;

    BestPlay(Game<Rules>& game, Int least_win) : game(game), tree(game), listing(game), least_win(least_win) {}

    RARE Worth settled(const State& state, Int bar, Int ply) {
        while (!is_listing) {
            if (const Worth worth = tree.search(state, bar); worth.decides(bar)) return worth;
            is_listing = tree.has_cycle || tree.is_exhaustive || least_win > 1;
            tree.is_exhaustive = true;
            tree.visited = 0;
        }
        return listing.search(state, bar, ply);
    }

    // Short wins are looked for first, since the game may be endless. With no bound, that gets only a moment.
    RARE void deepen(const State& start) {
        const Int within = reach_of(least_win);
        if (least_win == 1) tree.most_made = 50000;
        for (Int bar = victory - (least_win == 1 || within % 2); bar > least_win; bar -= 2) {
            if (tree.search(start, bar).high >= bar) break;
            const Worth worth = tree.search(start, 1 - bar);
            if (worth.low < 1 - bar || worth.low == worth.high) break;
        }
        tree.most_made = most_int;
        if (least_win == 1) tree.visited = 0;
    }

    // The start's worth, or 0 if nobody wins in time. Unless it `is_exact`, only its sign is right.
    RARE Int worth_of(const State& start, bool is_exact) {
        deepen(start);
        Worth worth = settled(start, least_win, 0);
        if (worth.low < least_win) worth = settled(start, 1 - least_win, 0);
        if (worth.low < least_win && worth.low > -least_win) return 0;
        while (is_exact && worth.low < worth.high)
            worth = settled(start, worth.low > 0 ? worth.low + 1 : worth.high, 0);
        return worth.low > 0 ? worth.low : worth.high;
    }

    Int side_of(const State& state) const {
        typename Rules::Frame frame(state);
        return game.asked(game.side, frame);
    }

    // Notes the labels of the moves that are worth at least the bar, up to `most` of them. Gives the last one's state.
    RARE State moves_worth(Int bar, const State& state, Int ply, Int most, Builder<Text>& found) {
        typename Rules::Frame frame(state);
        if (game.asked(game.ending, frame) != unsettled) return state;
        const auto moves = copy_of(game.labelled(state));
        const auto labels = copy_of(List<Text>{game.out.labels.items, moves.size});
        for (Int at = 0; at < moves.size; at++) {
            const bool turns = game.turns(side_of(state), side_of(moves[at].state));
            if (settled(moves[at].state, bar_after(bar, turns), ply + 1).earlier(turns).low < bar) continue;
            found.push(labels[at]);
            if (!--most) return moves[at].state;
        }
        return state;
    }

    // Goes on from the last of the states, until the game ends or a state comes again.
    RARE void play_out(Int worth, Builder<State>& states, Builder<Text>& labels) {
        Nodes<State> met;
        for (Int ply = 0;; ply++) {
            Successor<State> here = {states.items[ply], 0, 0};
            met.pack({&here, 1});
            if (met.node_of(here) < ply) return;
            const State next = moves_worth(worth, here.state, ply, 1, labels);
            if (labels.size == ply) return;
            states.push(next);
            worth += sign_of(worth, Int{0});
            if (game.turns(side_of(here.state), side_of(next))) worth = -worth;
        }
    }
};

// `winners` are the two players and null. `results` are the words for a loss, a draw, a win and none of those.
// Code is made only for the `Possible` parts.
template <Int Possible, class Rules, class Frame, class Side, class Winner>
RARE auto outcome(const Question<Rules>& question, Bound within, Int (*ending)(Frame&), Int (*stuck)(Frame&), Side side,
                  Int when_stuck, List<Winner> winners, List<Text> results, Int parts) {
    require(question.starts.size == 1 && within.value >= 0);
    Game<Rules> game(question, ending, stuck, side, when_stuck);
    BestPlay<Rules> play(game, within.is_given && within.value < victory / 2 ? victory - within.value : 1);
    const auto start = question.starts[0];
    const Int worth = play.worth_of(start, parts & ~Part::winning_moves), sign = sign_of(worth, Int{0});
    const bool is_open = !worth && within.is_given;
    Builder<Text> best, winning, line;
    Builder<typename Rules::State> states;
    states.push(start);
    if constexpr ((Possible & Part::best_moves) != 0)
        if (parts & Part::best_moves) play.moves_worth(worth ? worth : 1 - play.least_win, start, 0, most_int, best);
    if constexpr ((Possible & Part::line) != 0)
        if (parts & Part::line && !is_open) play.play_out(worth, states, line);
    if constexpr ((Possible & Part::winning_moves) != 0)
        if (parts & Part::winning_moves && worth > 0) play.moves_worth(play.least_win, start, 0, most_int, winning);
    const auto length = worth ? as<Union<Null, Int>>(victory - sign * worth) : Union<Null, Int>{};
    const auto fields =
        tuple(false, results[is_open ? 3 : sign + 1], winners[worth ? play.side_of(start) ^ (worth < 0) : 2], length,
              best.list(), winning.list(), line.list(), states.items[line.size], states.list());
    return Record<0, decltype(same(fields))>{fields};
}

}  // namespace puzzle
