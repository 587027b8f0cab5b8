// Breadth-first search. The nodes are their own queue.
#pragma once
#include "engines/native/search/keyed.hpp"

namespace puzzle {

// Each node's parent, in two bits a node. Children come in the order of their parents, so after a 0 for each start,
// each node that is expanded has a 0 for each of its children, and then a 1.
struct Lineage {
    Vector<Bits> words;

    INLINE void close(Int parent, Int count) {
        const Int at = parent + count;
        if (__builtin_expect(at >> 6 >= words.size, 0)) pad(at);
        words[at >> 6] |= 1ULL << (at & 63);
    }

    // As `close` for `size` parents from `first` on. A word is built up in a register, and is never read back.
    template <class Count> INLINE void close_all(Int first, Int size, Int last_count, Count count_after) {
        if (const Int end = first + size + last_count; end >> 6 >= words.size) pad(end);
        Bits* const all = words.items;
        Int word = (first + count_after(0)) >> 6;
        Bits ones = all[word];
        for (Int each = 0; each < size; each++) {
            const Int at = first + each + count_after(each);
            ones = (at >> 6 == word ? ones : 0) | 1ULL << (at & 63);
            all[word = at >> 6] = ones;
        }
    }

    RARE void pad(Int at) { words.pad((at >> 6) + 64); }

    // The node, its parent and so on, back to a start.
    RARE List<Int> ancestry(Int node, Int start_count) const {
        Builder<Int> found;
        Int zeros = 0, word = words.size;
        for (const Bits each : words) zeros += __builtin_popcountll(~each);
        for (found.push(node); node >= start_count; found.push(node)) {
            while (zeros > node) zeros -= __builtin_popcountll(~words[--word]);
            Bits later = ~words[word];
            for (Int skipped = zeros; skipped < node; skipped++) later &= later - 1;
            node = 64 * word + __builtin_ctzll(later) - node;
        }
        return found.list();
    }
};

template <class Rules> struct BreadthFirst {
    using State = typename Rules::State;
    // Several nodes are expanded before any child is looked up, so that the table's slots are fetched together.
    static constexpr Int batch = is_flat<State> ? 64 : 16, batch_moves = 4 * batch;
    Space<Rules>& space;
    Nodes<State> nodes;
    Lineage lineage;
    Int depth = 0;  // of the last state taken
    bool suits_keys = !space.promises;
    // Whether successors are tested for the goal as they are made, which spares the search its last and largest layer.
    // Only an export does so. The native engine must meet every error that Python would meet in that layer.
    bool looks_ahead = false;

    RARE explicit BreadthFirst(Space<Rules>& space) : space(space) {
        nodes.needs_nodes = false;
        const auto starts = space.first_moves();
        nodes.pack(starts);
        for (const auto& start : starts) nodes.node_of(start);
    }

    // The goal's node, or `no_node`.
    HOT Int sweep(Int within, Wanted wanted) {
        const Arena::Mark mark = scratch.mark();
        Vector<Successor<State>>& moves = space.out.moves;
        for (Int first = 0, layer_end = nodes.count(); first < nodes.count();) {
            if (first == layer_end) {
                depth++;
                layer_end = nodes.count();
                if constexpr (!has_python)
                    if (wanted == Wanted::first_goal)
                        if (const Int goal = choose_looking_ahead(first, within); goal != no_node) return goal;
            }
            scratch.release(mark);
            if constexpr (is_keyed<Rules>)
                if (depth != within && !looks_ahead && take_by_keys(first, layer_end, wanted)) continue;
            Int ends[batch + 1], taken = 0;
            bool are_packed = true, ends_in_goal = false;
            const Int most = least(batch, layer_end - first);
            for (ends[0] = moves.size = 0; taken < most && moves.size < batch_moves && !ends_in_goal;) {
                space.visit();
                typename Rules::Frame frame(nodes, first + taken);
                if (wanted == Wanted::first_goal && !looks_ahead && space.is_goal(frame)) return first + taken;
                if (depth != within) {
                    space.out.met = &nodes;
                    auto found = space.expand(frame, moves.size);
                    space.out.met = nullptr;
                    if constexpr (!has_python)
                        if (looks_ahead) ends_in_goal = cut_at_goal(found, depth + 1 == within);
                    if constexpr (!is_flat<State>) are_packed &= nodes.try_packing(found, frame.state);
                }
                ends[++taken] = moves.size;
            }
            const List<Successor<State>> all = {moves.items, moves.size};
            if constexpr (is_flat<State>) are_packed = nodes.try_packing(all);
            nodes.make_room(all, are_packed);
            const Int before = nodes.count();
            nodes.add_all(all);
            for (Int each = 1; each <= taken; each++)
                lineage.close(first++, ends[each] ? all[ends[each] - 1].cost : before);
            if (ends_in_goal) return nodes.count() - 1;
        }
        return no_node;
    }

    // Decides for the layer that begins at `first`. It pays if layers grow fast, or if the next is the last. The layer
    // itself must then be known to have no goal, so this gives its first one, or `no_node`.
    [[gnu::noinline]] Int choose_looking_ahead(Int first, Int within) {
        const bool is_tested = looks_ahead;
        const Int size = nodes.count() - first;
        looks_ahead = nodes.shape == nodes.hashed && size > 256 && (2 * size > first || depth + 1 == within);
        const Arena::Mark mark = scratch.mark();
        for (; looks_ahead && !is_tested && first < nodes.count(); first++, scratch.release(mark))
            if (typename Rules::Frame frame(nodes.state(first)); space.is_goal(frame)) return first;
        return no_node;
    }

    // Drops the newest successors after the first goal, or all of them if they are `of_no_use` without one.
    INLINE bool cut_at_goal(List<Successor<State>>& newest, bool of_no_use) {
        Int kept = 0;
        bool has_goal = false;
        while (kept < newest.size && !has_goal) {
            typename Rules::Frame frame(newest[kept++].state);
            has_goal = space.is_goal(frame);
        }
        if (of_no_use && !has_goal) kept = 0;
        space.out.moves.size -= newest.size - kept;
        newest.size = kept;
        return has_goal;
    }

    // Expands a batch from `first` on, as `sweep` would, but stores no state. It does nothing if the table is not one
    // of marks, or if the batch has a goal or a misfit.
    HOT bool take_by_keys(Int& first, Int layer_end, Wanted wanted) {
        if (!suits_keys || nodes.shape != nodes.marks || nodes.keys.is_wide || nodes.codec.total > 32) return false;
        unsigned keys[most_keys], counts[most_keys + 1], *marked = nodes.places.items;
        auto is_unmarked = [marked](Bits key) { return ~marked[key >> 5] >> (key & 31) & 1; };
        KeyBuffer<State, decltype(is_unmarked)> out = {{}, nodes.codec, nodes.packing, is_unmarked, keys, nullptr};
        const unsigned* parents = nodes.keys.halves.items + first;
        const Int most = least(batch, layer_end - first);
        Int ends[batch], taken = 0, count = nodes.count();
        for (; taken < most && out.size < most_keys / 2; ends[taken++] = out.size)
            if (!out.expand(space, parents[taken], wanted)) return false;
        suits_keys = out.size < most_keys;
        if (out.misfit || !suits_keys || count + out.size > nodes.next_review) return false;
        counts[0] = count;
        count =
            nodes.mark_all(out.size, [&](Int at) { return keys[at]; }, [&](Int at) -> auto& { return counts[at + 1]; });
        lineage.close_all(first, taken, count, [&](Int each) { return counts[ends[each]]; });
        first += taken;
        exchange.visited += taken;
        return spend(16 * taken), true;
    }

    RARE List<State> route_to(Int node) const {
        if (node == no_node) return {};
        const List<Int> ancestry = reversed(lineage.ancestry(node, space.starts.size));
        return collect(counted(ancestry.size, [&](Int at) { return nodes.state(ancestry[at]); }));
    }
};

}  // namespace puzzle
