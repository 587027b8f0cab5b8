// Alpha-beta with a null window, over a table of bounds, as in `engines/games/alpha_beta.py`.
#pragma once
#include "engines/native/search/game.hpp"

namespace puzzle {

// Hashes of what a move has changed, and of where, by which a like move is known in other positions.
struct Change {
    Bits what = 0, where = 0;

    template <class T> INLINE void note(const T& before, const T& after) {
        if constexpr (is_a<T, Kind::tuple>) {
            each_place<T::count>([&](auto i) INLINED { note(field<i.at>(before), field<i.at>(after)); });
        } else if constexpr (is_a<T, Kind::board>) note(before.values, after.values);
        else if constexpr (is_a<T, Kind::list>) {
            for (Int at = before.items == after.items ? after.size : 0; at < after.size; at++)
                if (at >= before.size || !equal(before[at], after[at]))
                    where = stir(where, at + 1), what = stir(what + at, hash(after[at]));
        } else if constexpr (is_a<T, Kind::cell_bits>) {
            Bits cells = 0;
            for (Int at = 0; after.size && at < word_count(after.grid); at++)
                cells = stir(cells, after.words[at] ^ (before.size ? before.words[at] : 0));
            where += cells, what = stir(what, cells);
        } else if constexpr (is_a<T, Kind::set, Kind::dict>) what = stir(what, hash(after) - hash(before));
        else what = stir(what, equal(before, after) ? 0 : hash(after) + 1);
    }
};

template <class Rules> struct GameTree {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    struct Known {
        Int low : 31, high : 31;
        Bits is_on_path : 1;
    };
    // A position on the path. `best` is of its moves but those from `next` on, which are undecided. Such a move
    // has where it plays as its `key`, and as its `cost` a place in `history`, which is odd if the turn passes.
    struct Call {
        Int node, threshold, first, next, child, context;
        ScoreBounds best;
        Arena::Mark mark;
    };
    static constexpr Int history_bits = 13, most_compared = 256;
    Game<Rules>& game;
    Vector<Successor<State>>& moves = game.out.moves;
    Nodes<State> nodes;  // only those that have been expanded
    Vector<Known> known;
    Vector<Call> path;
    Vector<Int> history;  // how well each move has done, anywhere and in reply to each other move
    Bits killer = 0;      // where the last good move played, which is often where to forestall it
    Int visited = 0, made = 0, most_made = most_int, chosen_at = -1;
    bool has_cycle = false, is_exhaustive = false;

    explicit GameTree(Game<Rules>& game) : game(game) { history.pad(1 << history_bits); }

    INLINE ScoreBounds bounds_of(Int node) const { return {known[node].low, known[node].high}; }
    INLINE bool is_cut(const Call& call) const { return call.best.low >= call.threshold && !is_exhaustive; }
    INLINE bool is_settled(ScoreBounds bounds, Int threshold) const {
        return is_exhaustive ? bounds.low == bounds.high : bounds.decides(threshold);
    }

    // Takes a move's bounds into account, unless they leave it undecided.
    INLINE bool count_in(Call& call, ScoreBounds move) const {
        if (!is_settled(move, call.threshold)) return false;
        call.best = {greatest(call.best.low, move.low), greatest(call.best.high, move.high)};
        return true;
    }

    // The node of a position in which play goes on.
    [[gnu::noinline]] Int node_of(Successor<State> move) {
        nodes.make_room({&move, 1}, nodes.next_review && nodes.try_packing({&move, 1}));
        const Int node = nodes.add(move);
        if (node == known.size) known.push({game.unknown.low, game.unknown.high, false});
        has_cycle |= known[node].is_on_path;
        return node;
    }

    // The node with this key, or -1.
    INLINE Int node_with(Bits key) const {
        if (nodes.shape == nodes.flat) return nodes.places[static_cast<Int>(key)] - 1LL;
        return Slots::number_in(nodes.slots.find(mix(key), [&](Int node) { return nodes.keys[node] == key; }));
    }

    // Bounds that decide the threshold, or weaker ones if it gives up, at a cycle or after too many revisits.
    HOT ScoreBounds search(const State& state, Int threshold) {
        Frame frame(state);
        if (const ScoreBounds bounds = game.static_bounds(frame); bounds.low == bounds.high) return bounds;
        const Int root = node_of({state, 0, 0});
        const bool is_unbounded = is_exhaustive || threshold == 0 || threshold == 1;
        auto is_futile = [&] {
            return (has_cycle && is_unbounded) || made > most_made || visited > 8 * known.size + 1000;
        };
        moves.size = 0;
        if (!is_settled(bounds_of(root), threshold) && !is_futile()) enter({state, 0, 0}, root, threshold);
        while (path.size) {
            Call& call = path.last();
            if (call.next == moves.size || is_cut(call) || is_futile()) {
                leave(call);
                continue;
            }
            if (call.child < 0) choose(call), call.child = node_of(moves[call.next]);
            const bool turns = moves[call.next].cost & 1;
            if (count_in(call, bounds_of(call.child).earlier(turns))) {
                if (is_cut(call)) learn(call);
                call.next++, call.child = -1;
            } else enter(moves[call.next], call.child, threshold_after(call.threshold, turns));
        }
        return bounds_of(root);
    }

    HOT void enter(Successor<State> here, Int node, Int threshold) {
        const Int first = moves.size, context = static_cast<Int>(mix(here.cost + 1) >> (64 - history_bits));
        Call call = {node, threshold, first, first, -1, context, {-victory, -victory}, scratch.mark()};
        game.visit();
        known[node].is_on_path = true;
        Frame frame(here.state);
        const Int side = game.asked(game.side, frame), end = first + game.expand(frame, first).size;
        visited++, made += end - first, killer = 0;
        if (end == first) call.best.low = call.best.high = victory * game.asked(game.stuck, frame);
        // Moves that end the game need no table, nor do the last within the threshold's horizon.
        Int kept = first;
        for (Int at = first; at < end && !is_cut(call); at++) {
            Frame after(moves[at].state);
            const bool turns = game.turns(side, game.asked(game.side, after));
            if (!count_in(call, game.static_bounds(after).earlier(turns))) {
                if (horizon(threshold) > 1 || is_exhaustive) moves[kept++] = {after.state, turns, 0};
                else count_in(call, game.bounds_by_one_move(after, end).earlier(turns));
            }
            if (is_cut(call)) killer = described(here.state, {after.state, 0, 0}).key;
        }
        const List<Successor<State>> open = {moves.items + first, is_cut(call) ? 0 : kept - first};
        const bool have_keys = nodes.try_packing(open) && !nodes.packing.is_loose;
        moves.size = first;
        for (Int at = 0; at < open.size && !is_cut(call); at++) {
            const Int child = have_keys ? node_with(open[at].key) : -1;
            has_cycle |= child >= 0 && known[child].is_on_path;
            if (child < 0 || !count_in(call, bounds_of(child).earlier(open[at].cost))) moves[moves.size++] = open[at];
        }
        for (Int at = first; at < moves.size && !is_cut(call); at++) moves[at] = described(here.state, moves[at]);
        path.push(call);
    }

    INLINE static Successor<State> described(const State& from, const Successor<State>& move) {
        Change change;
        change.note(from.fields, move.state.fields);
        return {move.state, static_cast<Int>(mix(change.what) >> (65 - history_bits) << 1) | move.cost, change.where};
    }

    // Puts the likeliest move next. That is not worth doing again until another position has been expanded.
    INLINE void choose(const Call& call) {
        if (chosen_at == visited) return;
        chosen_at = visited;
        Int best = call.next, most = -most_int;
        for (Int at = best; at < least(moves.size, call.next + most_compared); at++) {
            const Int score = history[moves[at].cost] + history[moves[at].cost ^ call.context] +
                              (Int{killer && moves[at].key == killer} << 40);
            if (score > most) best = at, most = score;
        }
        if (best != call.next) swap_bytes(moves[best], moves[call.next]);
    }

    // The move at hand has reached the threshold, and so it should have come before those that did not.
    INLINE void learn(const Call& call) {
        killer = moves[call.next].key;
        for (Int at = call.first; at <= call.next && call.first < call.next; at++) {
            const int merit = at == call.next ? 1 : -1;
            history[moves[at].cost] += merit, history[moves[at].cost ^ call.context] += merit;
        }
    }

    INLINE void leave(const Call& call) {
        Known& own = known[call.node];
        own.low = greatest(Int{own.low}, call.best.low);
        if (call.next == moves.size && !is_cut(call)) own.high = least(Int{own.high}, call.best.high);
        own.is_on_path = false;
        moves.size = call.first;
        scratch.release(call.mark);
        path.size--;
    }
};

}  // namespace puzzle
