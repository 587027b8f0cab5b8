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
            }
            scratch.release(mark);
            if constexpr (is_keyed<Rules>)
                if (depth != within && take_by_keys(first, layer_end, wanted)) continue;
            Int ends[batch + 1], taken = 0;
            bool are_packed = true;
            for (ends[0] = moves.size = 0; taken < batch && first + taken < layer_end && moves.size < batch_moves;) {
                space.visit();
                typename Rules::Frame frame(nodes, first + taken);
                if (wanted == Wanted::first_goal && space.is_goal(frame)) return first + taken;
                if (depth != within) {
                    space.out.met = &nodes;
                    const auto found = space.expand(frame, moves.size);
                    space.out.met = nullptr;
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
        }
        return no_node;
    }

    // Expands a batch from `first` on, as `sweep` would, but stores no state. It does nothing if the table is not one
    // of marks, or if the batch has a goal or a misfit.
    HOT bool take_by_keys(Int& first, Int layer_end, Wanted wanted) {
        if (!suits_keys || nodes.shape != nodes.marks || nodes.keys.is_wide || nodes.codec.bits > 32) return false;
        unsigned keys[most_keys], counts[most_keys + 1], *marked = nodes.places.items;
        KeyBuffer<State, 5> out = {{}, nodes.codec, nodes.packing, marked, keys, nullptr};
        const unsigned* parents = nodes.keys.halves.items + first;
        const Int most = least(batch, layer_end - first);
        Int ends[batch], taken = 0, count = nodes.count();
        for (; taken < most && out.size < most_keys / 2; ends[taken++] = out.size)
            if (!out.expand(space, parents[taken], wanted)) return false;
        suits_keys = out.size <= most_keys;
        if (out.misfit || !suits_keys || count + out.size > nodes.next_review) return false;
        // There is no branch on whether a key is new, which is too hard to predict.
        unsigned* listed = &nodes.keys.halves.extend(out.size) - count;
        counts[0] = count;
        for (Int at = 0; at < out.size; at++) {
            const unsigned key = keys[at], word = marked[key >> 5];
            marked[key >> 5] = word | 1U << (key & 31);
            listed[count] = key;
            counts[at + 1] = count += ~word >> (key & 31) & 1;
        }
        nodes.keys.halves.size = count;
        for (Int each = 0; each < taken; each++) lineage.close(first++, counts[ends[each]]);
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
