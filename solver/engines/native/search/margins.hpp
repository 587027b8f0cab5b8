// Best play in a game with scores, as `engines/games/margins.py` finds it and in the same order.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/outcome.hpp"

namespace puzzle {

template <class Rules> struct MarginSearch {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    static constexpr Int vast = 1LL << 61, spare_visits = 1000;
    // Bounds on what the player to move will gain, less what the other will.
    struct Position {
        Int low : 63;
        Bits side : 1;
        Int high : 63;
        Bits is_on_path : 1;
    };
    struct Move {
        Int score;
        unsigned after;
        bool turns;
    };
    // A position on the path. `best` is of its moves before `next`.
    struct Call {
        Int position, first, next;
        ScoreBounds window, best;
    };
    Game<Rules>& game;
    Int (*final_score)(Frame&);
    int sides;  // 1 if a state has a position for each side, since the players alternate and the file has a score
    Nodes<State> nodes;
    Vector<Position> positions;  // one that has not been met has `low` above `high`
    Vector<Move> moves;
    Vector<Call> path;
    Int met = 0, visits = 0;
    Int horizon = most_int;  // for a guess: positions this far along the path count as the end of play

    MarginSearch(Game<Rules>& game, Int (*final_score)(Frame&), bool has_final_score)
        : game(game), final_score(final_score), sides(has_final_score && !game.side ? 1 : 0) {
        game.out.keeps_stakes = nodes.may_page = true;
    }

    INLINE static Int shifted(Int bound, Int by) {
        if (bound == vast || bound == -vast) return bound;
        return bound = add(bound, by), refuse_overflow(bound >= vast || bound <= -vast), bound;
    }

    INLINE static bool is_settled(ScoreBounds bounds, ScoreBounds window) {
        return bounds.low == bounds.high || bounds.low >= window.high || bounds.high <= window.low;
    }

    INLINE ScoreBounds bounds_of(const Move& move) const {
        const Position& after = positions[move.after];
        return {shifted(move.turns ? -after.high : after.low, move.score),
                shifted(move.turns ? -after.low : after.high, move.score)};
    }

    INLINE static ScoreBounds window_after(const Move& move, ScoreBounds window) {
        if (move.turns) return {shifted(-window.high, move.score), shifted(-window.low, move.score)};
        return {shifted(window.low, -move.score), shifted(window.high, -move.score)};
    }

    void end(Position& position, Frame& frame) {
        const Int score = shifted(0, final_score(frame));
        position.low = position.high = position.side ? -score : score;
    }

    // The state must have its key.
    INLINE unsigned position_of(const Successor<State>& move, Int side) {
        const Int at = nodes.add(move) << sides | (side & sides);
        while (at >= positions.size) positions.push({vast, 0, -vast, false});
        if (Position& found = positions[at]; found.low > found.high) {
            Frame frame(move.state);
            found = {-vast, static_cast<Bits>(sides ? side : game.asked(game.side, frame)), vast, false};
            if (met++, game.asked(game.ending, frame) != unsettled) end(found, frame);
        }
        return at;
    }

    RARE Int start_at(const State& state, Int side) {
        Successor<State> start = {state, 0, 0};
        return nodes.pack({&start, 1}), position_of(start, side);
    }

    // Adds the position's moves to `moves`, up to the first that is already known to be worth `enough`.
    INLINE void list_moves(Int position, Frame& frame, Int enough = vast) {
        const Int side = positions[position].side;
        const auto found = game.expand(frame);
        nodes.make_room(found, nodes.try_packing(found));
        for (Int at = 0; at < found.size; at++) {
            const unsigned after = position_of(found[at], 1 - side);
            moves.extend() = {game.out.stakes[at].score, after, game.turns(side, positions[after].side)};
            if (bounds_of(moves.last()).low >= enough) break;
        }
    }

    INLINE void enter(Int position, ScoreBounds window) {
        if (positions[position].is_on_path) fail("play can go round in a cycle, so the margin is not defined");
        game.visit();
        const bool is_exhaustive = ++visits > met + spare_visits;
        if (is_exhaustive) window = {-vast, vast}, visits = 2 * vast;
        const Int first = moves.size;
        Frame frame(nodes, position >> sides);
        if (path.size < horizon) list_moves(position, frame, window.high);
        if (moves.size == first) return end(positions[position], frame);
        if (!is_exhaustive)
            sort(&moves[first], moves.size - first, [&](const Move& one, const Move& other) {
                const Int low = bounds_of(one).low, other_low = bounds_of(other).low;
                return low == other_low ? one.score > other.score : low > other_low;
            });
        positions[position].is_on_path = true;
        path.extend() = {position, first, first, window, {-vast, -vast}};
    }

    // Narrows the position's bounds until they meet, or lie outside the window.
    HOT Int search(Int root, ScoreBounds window = {-vast, vast}) {
        const Arena::Mark mark = scratch.mark();
        if (!is_settled({positions[root].low, positions[root].high}, window)) enter(root, window);
        while (path.size) {
            Call& call = path.last();
            if (call.next == moves.size || call.best.low >= call.window.high) {
                Position& here = positions[call.position];
                here.low = greatest(here.low, call.best.low), here.is_on_path = false;
                if (call.best.low < call.window.high) here.high = least(here.high, call.best.high);
                moves.size = call.first, path.size--;
                continue;
            }
            const Move move = moves[call.next];
            const ScoreBounds bounds = bounds_of(move),
                              open = {greatest(call.window.low, call.best.low), call.window.high};
            if (is_settled(bounds, open))
                call.best = {greatest(call.best.low, bounds.low), greatest(call.best.high, bounds.high)}, call.next++;
            else scratch.release(mark), enter(move.after, window_after(move, open));
        }
        return scratch.release(mark), positions[root].low;
    }

    // Gives `take` each move that is worth at least the threshold, and its place, until that says to stop.
    template <class Take> RARE void each_reaching(Int position, Int threshold, Take take) {
        Frame frame(nodes, position >> sides);
        if (game.asked(game.ending, frame) == unsettled) list_moves(position, frame);
        const List<Move> all = copy_of(List<Move>{moves.items, moves.size});
        moves.size = 0;
        for (Int at = 0; at < all.size; at++) {
            search(all[at].after, window_after(all[at], {threshold - 1, threshold}));
            if (bounds_of(all[at]).low >= threshold && !take(all[at], at)) return;
        }
    }

    RARE List<Text> labels_reaching(Int position, Int threshold) {
        Builder<Int> places;
        each_reaching(position, threshold, [&](Move, Int place) { return places.push(place), true; });
        game.labelled(nodes.state(position >> sides));
        Builder<Text> labels;
        for (const Int place : places.list()) labels.push(game.out.labels[place]);
        return labels.list();
    }
};

// The `outcome` query of a game with scores. Its other arguments are those of `outcome`.
template <Int Possible, class Rules, class Frame, class Side, class Winner>
RARE auto margin(const Question<Rules>& question, Int (*final_score)(Frame&), bool has_final_score,
                 Int (*ending)(Frame&), Side side, Int first_side, List<Winner> winners, List<Text> results,
                 Int parts) {
    require(question.starts.size == 1);
    Game<Rules> game(question, ending, nullptr, side, unsettled);
    MarginSearch<Rules> play(game, final_score, has_final_score);
    const Int start = play.start_at(question.starts[0], first_side), worth = play.search(start);
    const Int mover = play.positions[start].side, sign = sign_of(worth, Int{0});
    List<Text> best = {}, winning = {};
    Builder<Text> line;
    Builder<typename Rules::State> states;
    states.push(question.starts[0]);
    if constexpr ((Possible & Part::best_moves) != 0)
        if (parts & Part::best_moves) best = play.labels_reaching(start, worth);
    if constexpr ((Possible & Part::winning_moves) != 0)
        if (parts & Part::winning_moves && worth > 0) winning = play.labels_reaching(start, 1);
    if constexpr ((Possible & (Part::line | Part::length)) != 0)
        for (Int here = start, rest = worth, made = -1; parts & (Part::line | Part::length) && made < line.size;) {
            made = line.size;
            play.each_reaching(here, rest, [&](auto move, Int place) {
                states.push(game.labelled(states.items[made])[place].state), line.push(game.out.labels[place]);
                here = move.after, rest = move.turns ? move.score - rest : rest - move.score;
                return false;
            });
        }
    return answer(false, results[sign + 1], winners[sign ? (sign > 0 ? mover : 1 - mover) : 2], mover ? -worth : worth,
                  line.size, best, winning, line.list(), states.items[line.size], states.list());
}

}  // namespace puzzle
