// The states that a search has met, numbered in order and packed, with a table to find them by.
#pragma once
#include "engines/native/search/text_codec.hpp"

namespace puzzle {

// Numbers that take four bytes each until one needs eight.
struct Column {
    using Whole [[gnu::may_alias]] = Bits;
    Vector<unsigned> halves;
    int is_wide = 0;

    Int size() const { return halves.size >> is_wide; }
    Whole* wholes() const { return reinterpret_cast<Whole*>(halves.items); }
    INLINE Bits operator[](Int at) const { return is_wide ? wholes()[at] : halves[at]; }

    INLINE void set(Int at, Bits value) {
        if (__builtin_expect(value >> 32 && !is_wide, 0)) widen();
        if (is_wide) wholes()[at] = value;
        else halves[at] = value;
    }

    INLINE void push(Bits value) {
        halves.extend(1 + is_wide);
        set(size() - 1, value);
    }

    RARE void widen() {
        const Int count = halves.size;
        halves.extend(count);
        for (Int at = count; at-- > 0;) wholes()[at] = halves[at];
        is_wide = 1;
    }
};

template <class T> inline void swap_bytes(T& a, T& b) {
    Byte held[sizeof(T)];
    __builtin_memcpy(held, static_cast<void*>(&a), sizeof(T));
    __builtin_memcpy(static_cast<void*>(&a), static_cast<void*>(&b), sizeof(T));
    __builtin_memcpy(static_cast<void*>(&b), held, sizeof(T));
}

constexpr Int no_node = 0xFFFFFFFF;

// The rules can tell some equal states apart, as by the order of a dict. If two such meet, Python takes the search.
inline bool must_not_merge;

// Finds a node by its key. Where keys are few enough, the key is the place in a flat table. Where they come in runs, a
// paged table has only the parts of a flat one that are in use.
struct NodeTable {
    enum Shape : Byte { hashed, marks, flat, paged };
    static constexpr int page_bits = 6;
    Column keys;
    Slots slots;
    Vector<unsigned> places;  // a bit, or a node plus one, for each key
    Vector<unsigned> pages;   // where each ends in `places`, or 0
    Shape shape = hashed;
    bool may_page = false;    // it suits a search in depth, which waits for memory at each look-up in a hash table
    bool needs_nodes = true;  // else it is enough to know whether a state is new
    Int next_review = 0;      // the count at which the table is too small

    Int count() const { return keys.size(); }

    INLINE void prefetch(Bits key) const {
        if (shape == hashed) slots.prefetch(mix(key));
        else if (shape != paged) __builtin_prefetch(&places[static_cast<Int>(shape == marks ? key >> 5 : key)]);
    }

    INLINE unsigned& place_in_page(Bits key) {
        unsigned& end = pages[static_cast<Int>(key >> page_bits)];
        if (__builtin_expect(!end, 0)) end = add_page();
        return places[end - 1 - static_cast<Int>(key & mask_of(page_bits))];
    }

    // If most of the pages' places are empty, the table is due for review.
    [[gnu::noinline]] Int add_page() {
        places.pad(places.size + (1 << page_bits));
        if (places.size > 8 * count() + 4096 || places.size > no_node / 2) may_page = false, next_review = 1;
        return places.size;
    }

    // The node that has this key. If there is none, it is to be `fresh`. With `marks`, any old node is 0.
    INLINE Int claim(Bits key, Int fresh) {
        if (shape == marks) {
            unsigned& word = places[static_cast<Int>(key >> 5)];
            if (word >> (key & 31) & 1) return 0;
            word |= 1U << (key & 31);
            return fresh;
        }
        if (shape != hashed) {
            unsigned& place = shape == flat ? places[static_cast<Int>(key)] : place_in_page(key);
            return (place ? place : place = fresh + 1) - 1LL;
        }
        return claim(mix(key), fresh, [&](Int node) { return keys[node] == key; });
    }

    template <class Test> INLINE Int claim(Bits hash, Int fresh, Test is_it) {
        Bits& slot = slots.find(hash, is_it);
        return Slots::number_in(slot ? slot : slot = Slots::slot_for(hash, fresh));
    }

    // Adds keys of 32 bits to a table of marks, and notes the count of nodes after each. Gives the last count. There is
    // no branch on whether a key is new, which is too hard to predict. In one loop, each look-up would wait to learn
    // where the key before it was listed.
    template <class Key, class Count> INLINE Int mark_all(Int size, Key key_at, Count count_at) {
        Int total = count();
        keys.halves.extend(size);
        unsigned *listed = keys.halves.items, *marked = places.items;
        for (Int at = 0; at < size; at++) {
            const unsigned key = key_at(at), word = marked[key >> 5];
            marked[key >> 5] = word | 1U << (key & 31);
            count_at(at) = ~word >> (key & 31) & 1;
        }
        for (Int at = 0; at < size; at++) {
            listed[total] = key_at(at);
            count_at(at) = total += count_at(at);
        }
        return keys.halves.size = total;
    }

    // Chooses the table's shape and size for `wanted` nodes. It is left empty, unless it only had to grow.
    RARE bool renew(Int wanted, int key_bits, bool is_loose, bool keys_changed) {
        if (wanted >= no_node / 2) stop(Status::out_of_memory);
        const int bits = static_cast<int>(least(greatest(width_of(wanted + wanted / 2), 10), 32));
        const int flat_bits = needs_nodes ? key_bits : static_cast<int>(greatest(key_bits - 5, 0));
        if (may_page && !is_loose && key_bits > 20 && key_bits - page_bits <= bits + 3) {
            shape = paged;
            next_review = no_node / 2;
            slots.slots.zeros(0);
            places.zeros(0);
            pages.zeros(1LL << (key_bits - page_bits));
            return false;
        }
        if (shape == paged) pages.zeros(0);
        if (!is_loose && flat_bits <= bits + (needs_nodes ? 5 : 3)) {
            shape = needs_nodes ? flat : marks;
            next_review = no_node / 2;
            slots.slots.zeros(0);
            places.zeros(1LL << flat_bits);
            return false;
        }
        next_review = (2LL << bits) / 3 - 1;
        if (shape == hashed && !keys_changed) {
            while (64 - slots.shift < bits) slots.grow();
            return true;
        }
        shape = hashed;
        places.zeros(0);
        slots.reset(bits);
        return false;
    }

    // Gives false if it has stopped, since the table is due for review.
    RARE bool fill() {
        for (Int node = 0; node < count(); node++) {
            if (node + 16 < count()) prefetch(keys[node + 16]);
            spend(1);
            claim(keys[node], node);
            if (next_review == 1) return false;
        }
        return true;
    }
};

template <class State> struct Successor {
    State state;
    Int cost;
    Bits key;
};

// Whether a variable still is the very value that it was, so that it need not be packed again.
template <class T> INLINE bool is_untouched(const T& now, const T& before) {
    if constexpr (is_a<T, Kind::text, Kind::list, Kind::set>)
        return now.items == before.items && now.size == before.size;
    else if constexpr (is_a<T, Kind::cell_bits>) return now.words == before.words && now.size == before.size;
    else if constexpr (is_a<T, Kind::board>) return now.grid == before.grid && is_untouched(now.values, before.values);
    else if constexpr (is_a<T, Kind::dict>) return now.items == before.items && is_untouched(now.keys, before.keys);
    else return false;
}

template <class State> struct Nodes : NodeTable {
    using Fields = typename State::Fields;
    Codec<Fields> codec{};
    Packing packing;
    Bits opened[Fields::count] = {};  // the codes of the variables of the state that is being expanded

    [[gnu::noinline]] State state(Int node) const { return {codec.decode(keys[node], packing)}; }
    Int bytes() const { return keys.halves.bytes() + slots.slots.bytes() + packing.pool.bytes(); }

    INLINE State open(Int node) {
        codec.split(keys[node], opened, packing);
        return {codec.from_codes(opened, packing)};
    }

    // Gives keys to the successors of the state that was opened. If it gives false, they did not all fit.
    INLINE bool try_packing(List<Successor<State>> moves, const State& from) {
        Bits misfit = 0;
        for (Int at = 0; at < moves.size; at++) {
            Bits codes[Fields::count];
            each_place<Fields::count>([&](auto i) INLINED {
                const auto& now = field<i.at>(moves[at].state.fields);
                const bool is_same = is_untouched(now, field<i.at>(from.fields));
                codes[i.at] = is_same ? opened[i.at] : field<i.at>(codec.parts).encode(now, packing, misfit);
            });
            moves[at].key = codec.joined(codes, packing, misfit);
            if (!misfit) prefetch(moves[at].key);
        }
        return !misfit;
    }

    // The same, for states too small to gain from skipping unchanged variables. The layout can stay in registers.
    INLINE bool try_packing(List<Successor<State>> moves) {
        const Codec<Fields> layout = codec;
        const unsigned* marked = shape == marks ? places.items : nullptr;
        Bits misfit = 0;
        for (Int at = 0; at < moves.size; at++) {
            const Bits key = moves[at].key = layout.encode(moves[at].state.fields, packing, misfit);
            if (marked) __builtin_prefetch(marked + (key >> 5 & layout.mask >> 5));
            else if (!misfit) prefetch(key);
        }
        return !misfit;
    }

    INLINE void make_room(List<Successor<State>> moves, bool are_packed) {
        if (__builtin_expect(!are_packed || count() + moves.size > next_review, 0)) pack(moves);
    }

    // Gives keys to any states, and makes room for them.
    [[gnu::noinline]] void pack(List<Successor<State>> moves) {
        bool keys_changed = false;
        for (Bits misfit = !next_review;; keys_changed = true, misfit = 0) {
            for (auto& move : moves) move.key = misfit ? 0 : encoded(codec, move.state, packing).noted_in(misfit);
            if (!misfit) break;
            widen(moves);
        }
        if (!keys_changed && count() + moves.size <= next_review) return;
        if (renew(count() + moves.size, codec.bits, packing.is_loose, keys_changed)) return;
        if (!packing.is_loose) return fill() ? void() : pack(moves);
        for (Int node = 0; node < count(); node++) {
            Turn turn;
            claim(mix(hash(state(node))), node, [](Int) { return false; });
            spend(1);
            turn.end();
        }
    }

    RARE void widen(List<Successor<State>> moves) {
        Codec<Fields> wider = codec;
        for (const auto& move : moves) wider.admit(move.state.fields);
        for (int pool_bits = static_cast<int>(greatest(packing.pool_bits, width_of(packing.pool.size()) + 3));;
             pool_bits += 4) {
            Packing fresh;
            Column fresh_keys;
            fresh.pool_bits = pool_bits;
            wider.settle(fresh);
            Bits misfit = 0;
            for (Int node = 0; node < count() && !misfit; node++) {
                Turn turn;
                fresh_keys.push(encoded(wider, state(node), fresh).noted_in(misfit));
                spend(1);
                turn.end();
            }
            if (misfit) continue;
            codec = wider;
            swap_bytes(packing, fresh);
            swap_bytes(keys, fresh_keys);
            return;
        }
    }

    [[gnu::noinline]] static Code encoded(const Codec<Fields>& by, const State& state, Packing& into) {
        Bits misfit = 0;
        const Bits bits = by.encode(state.fields, into, misfit);
        return {bits, misfit};
    }

    // The move's node. It is new if it is the last, and the count has grown.
    INLINE Int add(const Successor<State>& move) {
        const Int fresh = count();
        const Int node = __builtin_expect(packing.is_loose, 0) ? claim_equal(move) : claim(move.key, fresh);
        if (node == fresh) keys.push(move.key);
        return node;
    }

    // Gives all its nodes to an empty table, and starts afresh with the layout that it has learnt.
    RARE void move_to(Nodes& empty) {
        empty.codec = codec, empty.packing.pool_bits = packing.pool_bits;
        swap_bytes(*this, empty);
    }

    // The state's node, or -1. It needs a table with `needs_nodes`, and without `may_page`.
    [[gnu::noinline]] Int find(const State& state) {
        if (!count()) return -1;
        if (packing.is_loose)
            return Slots::number_in(
                slots.find(mix(hash(state)), [&](Int node) { return equal(this->state(node), state); }));
        const Code code = encoded(codec, state, packing);
        if (code.misfit) return -1;
        if (shape == flat) return places[static_cast<Int>(code.bits)] - 1LL;
        return Slots::number_in(slots.find(mix(code.bits), [&](Int node) { return keys[node] == code.bits; }));
    }

    // `add`, not inlined, for loops that are not hot.
    [[gnu::noinline]] Int node_of(const Successor<State>& move) { return add(move); }

    // As `add` for each, and then a move's cost is the count of nodes so far.
    INLINE void add_all(List<Successor<State>> moves) {
        if (shape != marks || keys.is_wide || codec.bits > 32) {
            for (Int at = 0; at < moves.size; at++) add(moves[at]), moves[at].cost = count();
            return;
        }
        mark_all(moves.size, [&](Int at) { return moves[at].key; }, [&](Int at) -> Int& { return moves[at].cost; });
    }

    [[gnu::noinline]] Int claim_equal(const Successor<State>& move) {
        return claim(mix(hash(move.state)), count(), [&](Int node) {
            if (keys[node] == move.key) return true;
            const bool is_equal = equal(state(node), move.state);
            if (is_equal && must_not_merge)
                fail("two equal states differ in a way that the rules read, such as a dict's order");
            return is_equal;
        });
    }
};

}  // namespace puzzle
