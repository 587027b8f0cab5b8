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
    Int least_win;  // the score of the slowest win that counts
    bool is_listing = false;

    BestPlay(Game<Rules>& game, Int least_win) : game(game), tree(game), listing(game), least_win(least_win) {}

    RARE ScoreBounds settled(const State& state, Int threshold, Int ply) {
        while (!is_listing) {
            if (const ScoreBounds bounds = tree.search(state, threshold); bounds.decides(threshold)) return bounds;
            is_listing = tree.has_cycle || tree.is_exhaustive || least_win > 1;
            tree.is_exhaustive = true;
            tree.visited = 0;
        }
        return listing.search(state, threshold, ply);
    }

    // Iterative deepening, to find short wins in a game that may be endless. With no `within`, it is brief.
    RARE void deepen(const State& start) {
        const Int within = horizon(least_win);
        if (least_win == 1) tree.most_made = 50000;
        const Int first_depth = least_win == 1 || within % 2 ? 1 : 0;
        for (Int threshold = victory - first_depth; threshold > least_win; threshold -= 2) {
            if (tree.search(start, threshold).high >= threshold) break;
            const ScoreBounds bounds = tree.search(start, 1 - threshold);
            if (bounds.low < 1 - threshold || bounds.low == bounds.high) break;
        }
        tree.most_made = most_int;
        if (least_win == 1) tree.visited = 0;
    }

    // The start's score, or 0 if nobody wins in time. Unless it `is_exact`, only its sign is right.
    RARE Int score_of(const State& start, bool is_exact) {
        deepen(start);
        ScoreBounds bounds = settled(start, least_win, 0);
        if (bounds.low < least_win) bounds = settled(start, 1 - least_win, 0);
        if (bounds.low < least_win && bounds.low > -least_win) return 0;
        while (is_exact && bounds.low < bounds.high)
            bounds = settled(start, bounds.low > 0 ? bounds.low + 1 : bounds.high, 0);
        return bounds.low > 0 ? bounds.low : bounds.high;
    }

    Int side_of(const State& state) const {
        typename Rules::Frame frame(state);
        return game.asked(game.side, frame);
    }

    // Notes the labels of the moves that reach the threshold, up to `most` of them. Gives the last one's state.
    RARE State moves_scoring(Int threshold, const State& state, Int ply, Int most, Builder<Text>& found) {
        typename Rules::Frame frame(state);
        if (game.asked(game.ending, frame) != unsettled) return state;
        const auto moves = copy_of(game.labelled(state));
        const auto labels = copy_of(List<Text>{game.out.labels.items, moves.size});
        for (Int at = 0; at < moves.size; at++) {
            const bool turns = game.turns(side_of(state), side_of(moves[at].state));
            if (settled(moves[at].state, threshold_after(threshold, turns), ply + 1).earlier(turns).low < threshold)
                continue;
            found.push(labels[at]);
            if (!--most) return moves[at].state;
        }
        return state;
    }

    // Goes on from the last of the states, until the game ends or a state comes again.
    RARE void play_out(Int score, Builder<State>& states, Builder<Text>& labels) {
        Nodes<State> met;
        for (Int ply = 0;; ply++) {
            Successor<State> here = {states.items[ply], 0, 0};
            met.pack({&here, 1});
            if (met.node_of(here) < ply) return;
            const State next = moves_scoring(score, here.state, ply, 1, labels);
            if (labels.size == ply) return;
            states.push(next);
            score += sign_of(score, Int{0});
            if (game.turns(side_of(here.state), side_of(next))) score = -score;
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
    const Int score = play.score_of(start, parts & ~Part::winning_moves), sign = sign_of(score, Int{0});
    const bool is_open = !score && within.is_given;
    Builder<Text> best, winning, line;
    Builder<typename Rules::State> states;
    states.push(start);
    if constexpr ((Possible & Part::best_moves) != 0)
        if (parts & Part::best_moves) play.moves_scoring(score ? score : 1 - play.least_win, start, 0, most_int, best);
    if constexpr ((Possible & Part::line) != 0)
        if (parts & Part::line && !is_open) play.play_out(score, states, line);
    if constexpr ((Possible & Part::winning_moves) != 0)
        if (parts & Part::winning_moves && score > 0) play.moves_scoring(play.least_win, start, 0, most_int, winning);
    const auto length = score ? as<Union<Null, Int>>(victory - sign * score) : Union<Null, Int>{};
    const auto fields = tuple(false, results[is_open ? 3 : sign + 1],
                              winners[score ? (score > 0 ? play.side_of(start) : 1 - play.side_of(start)) : 2], length,
                              best.list(), winning.list(), line.list(), states.items[line.size], states.list());
    return Record<0, decltype(same(fields))>{fields};
}

}  // namespace puzzle
