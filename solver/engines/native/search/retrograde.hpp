// Retrograde analysis: a game's positions are listed breadth-first, and results spread back from those that end it.
// As `engines/games/retrograde.py`.
#pragma once
#include "engines/native/search/game.hpp"

namespace puzzle {

template <class Rules> struct Retrograde {
    using State = typename Rules::State;
    struct Position {
        unsigned sources;  // where those of the moves to it begin
        unsigned left;     // its moves that are not yet known to lose
        int score;
        unsigned count : 31, side : 1;
    };
    static constexpr Int batch = 32;  // as in `BreadthFirst`
    Game<Rules>& game;
    Nodes<State> nodes;
    Vector<Position> positions;
    Vector<unsigned> targets;   // of each move, in order
    Int taken = 0, depth = -1;  // the positions that have been expanded, and how far the last is from the start

    explicit Retrograde(Game<Rules>& game) : game(game) {}

    // Bounds that decide the threshold, for a position that is `ply` moves from the start.
    RARE ScoreBounds search(const State& state, Int threshold, Int ply) {
        Successor<State> here = {game.starts[0], 0, 0};
        if (!nodes.count()) nodes.pack({&here, 1}), nodes.node_of(here);
        for (here.state = state;; spread()) {
            const bool is_whole = taken == nodes.count();
            if (is_whole || depth >= ply) {
                nodes.pack({&here, 1});
                const Int found = positions[nodes.node_of(here)].score;
                const Int unseen = is_whole ? 0 : victory - (depth - ply) - 1;  // the most that a longer win scores
                const ScoreBounds bounds = {found > 0 ? found : least(found, -unseen),
                                            found < 0 ? found : greatest(found, unseen)};
                if (bounds.decides(threshold)) return bounds;
            }
            const Int enough = greatest(8 * taken, Int{1000});
            do list_layer();
            while (taken < nodes.count() && taken < enough && depth < ply + horizon(threshold));
        }
    }

    HOT void list_layer() {
        const Arena::Mark mark = scratch.mark();
        Vector<Successor<State>>& moves = game.out.moves;
        for (const Int end = nodes.count(); taken < end; scratch.release(mark)) {
            moves.size = 0;
            for (const Int last = least(end, taken + batch); taken < last && moves.size < 4 * batch; taken++) {
                game.visit();
                typename Rules::Frame frame(nodes.open(taken));
                Int result = game.asked(game.ending, frame);
                const unsigned count = result == unsettled ? game.expand(frame, moves.size).size : 0;
                if (result == unsettled) result = count ? 0 : game.asked(game.stuck, frame);
                positions.push({0, 0, static_cast<int>(result * victory), count, game.asked(game.side, frame) != 0});
            }
            const List<Successor<State>> all = {moves.items, moves.size};
            nodes.make_room(all, nodes.try_packing(all));
            for (const Successor<State>& move : all) targets.push(nodes.add(move));
        }
        depth++;
    }

    // Propagates results back from the endings, nearest first: a win gets its quickest move, a loss its slowest.
    HOT void spread() {
        if (targets.size >= no_node) stop(Status::out_of_memory);
        Vector<unsigned> sources, queue;
        sources.zeros(targets.size + 1);
        positions.pad(nodes.count() + 1);
        Position* const all = positions.items;
        for (Position& each : positions) each.sources = 0;
        for (const unsigned to : targets) all[to].sources++;
        for (Int node = 1; node < positions.size; node++) all[node].sources += all[node - 1].sources;
        for (Int node = 0, move = 0; node < taken; node++) {
            spend(4);
            all[node].left = all[node].count;
            if (all[node].count) all[node].score = 0;
            else if (all[node].score) queue.push(node);
            for (Int left = all[node].count; left > 0; left--) sources[--all[targets[move++]].sources] = node;
        }
        for (Int at = 0; at < queue.size; at++) {
            spend(16);
            if (at + 24 < queue.size) {
                __builtin_prefetch(&sources[all[queue[at + 24]].sources]);
                const Position* soon = &all[queue[at + 8]];
                for (Int each = soon[0].sources; each < soon[1].sources; each++)
                    __builtin_prefetch(&all[sources[each]]);
            }
            const Position* after = &all[queue[at]];
            for (Int each = after[0].sources; each < after[1].sources; each++) {
                Position& before = all[sources[each]];
                const Int score = backed_up(after->score, game.turns(before.side, after->side));
                if (before.score || (score < 0 && --before.left)) continue;
                before.score = static_cast<int>(score);
                queue.push(sources[each]);
            }
        }
        positions.size = taken;
    }
};

}  // namespace puzzle
