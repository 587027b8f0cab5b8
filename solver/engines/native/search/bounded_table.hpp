// What a depth-first search remembers, in little memory. Forgetting a state costs only the time to search it again.
//
// Each state has one place. It takes that from a state that was no more work, and otherwise wears that one's claim
// down. The table starts small enough for the processor's cache, and grows only while it spares much of the search and
// there is room. A table that spares next to nothing is left alone for most of the time.
#pragma once
#include "engines/native/search/state_key.hpp"

namespace puzzle {

constexpr Int few_states = 8192;     // a search keeps this many before it thinks of forgetting
constexpr Int deepest_search = 500;  // moves, each of which takes a frame of the stack

struct BoundedTable {
    // The words of an entry. The search says what a value means, and has a stamp, never 0, for when it holds.
    enum Part : Byte { stamp, value, work, key };
    // The search below one state.
    struct Visit {
        Int began;
        Bits hash = 0;
        StateKey key;
    };
    Vector<Bits> entries;
    Vector<Byte> tags;  // a little of each entry's hash. They stay in the cache, and settle most look-ups.
    Int width = 0;      // of a key
    int bits = width_of(few_states / 2);
    Int visits = 0, spared = 0, next_review = 0, reviewed_at = 0, rests_until = 0;
    bool spares_most = false;  // states come again so often that a search would do better to keep them all

    INLINE Bits* entry_for(const Visit& visit) const {
        return entries.items + (visit.hash >> (64 - bits)) * (key + width);
    }
    INLINE Byte& tag_for(const Visit& visit) const { return tags.items[visit.hash >> (64 - bits)]; }
    INLINE static Byte own_tag(const Visit& visit) { return visit.hash >> 24; }

    // Begins the search below a state. Gives true if that is spared, since the table has a value of at most `most`
    // with this stamp. Otherwise `leave` notes what the search has found.
    template <class State> INLINE bool has_left(Visit& visit, const State& state, Bits wanted, Bits most = most_int) {
        visit.began = visits++;
        if (visits < rests_until) return visit.key.size = StateKey::longest + 1, false;
        visit.key.spell(state.fields);
        const Int size = visit.key.size;
        if (size > StateKey::longest) return false;
        if (__builtin_expect(size > width || visits >= next_review, 0)) review(size);
        Bits hash = 0;
        for (Int at = 0; at < size; at++) hash = stir(hash, visit.key.words[at]);
        visit.hash = mix(hash);
        const Bits* entry = entry_for(visit);
        __builtin_prefetch(entry + work);  // for `leave`
        if (tag_for(visit) != own_tag(visit) || entry[stamp] != wanted || entry[value] > most) return false;
        for (Int at = 0; at < size; at++)
            if (entry[key + at] != visit.key.words[at]) return false;  // no key begins with another
        return spared += static_cast<Int>(entry[work]), true;
    }

    INLINE Int value_of(const Visit& visit) const { return static_cast<Int>(entry_for(visit)[value]); }

    INLINE void leave(const Visit& visit, Bits own_stamp, Bits own_value) {
        const Bits own_work = visits - visit.began;
        if (visit.key.size > StateKey::longest) return;
        Bits* entry = entry_for(visit);
        if (entry[work] > own_work) {
            entry[work] -= own_work;
            return;
        }
        tag_for(visit) = own_tag(visit);
        entry[stamp] = own_stamp, entry[value] = own_value, entry[work] = own_work;
        for (Int at = 0; at < visit.key.size; at++) entry[key + at] = visit.key.words[at];
    }

    // Makes room for a key of this size, or for more entries. Either empties the table.
    RARE void review(Int size) {
        const int bits_before = bits;
        if (visits >= next_review) {
            const Int done = visits - reviewed_at, bytes = entries.bytes();
            if (spared > (bytes < megabyte ? done / 4 : 2 * done) && ask(Request::spare_room, 2 * bytes)) bits++;
            if (16 * spared < done) rests_until = visits + 8 * (done - 1);
            spares_most = spared > 16 * done;
            spared = 0, reviewed_at = greatest(visits, rests_until), next_review = reviewed_at + (4LL << bits);
        }
        if (bits == bits_before && size <= width) return;
        width = greatest(width, size);
        entries.zeros((key + width) << bits);
        tags.zeros(1LL << bits);
    }
};

}  // namespace puzzle
