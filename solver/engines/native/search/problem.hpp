// A constraint problem while it is searched: domains as bits, a trail to undo changes, and constraints to wake.
#pragma once
#include "engines/native/runtime/keep.hpp"

namespace puzzle {

struct Problem;
inline Problem* problem;  // the one whose variables the rules are reading

#ifndef __wasm__  // a page has no `longjmp`, so its host has another way
inline Landmark* term_landmark;

// Runs some of the rules, and says whether that ended without a failure.
template <class F> [[gnu::noinline]] bool attempt(F rules) {
    Landmark here;
    Landmark* const landmark_before = term_landmark;
    void (*const words_before)() = before_failing;
    volatile bool has_ended = false;
    term_landmark = &here;
    before_failing = [] { return_to(*term_landmark); };
    if (SET_LANDMARK(here.registers) == 0) rules(), has_ended = true;
    term_landmark = landmark_before, before_failing = words_before;
    return has_ended;
}
#endif

// A number that depends on one variable, with an entry for each of its values. Variable 0 has one value, for constants.
struct View {
    Int variable;
    const Int* table;
    const Bits* ones = nullptr;  // the table as bits, if it is long and has only 0 and 1
};

struct Constraint {
    bool (*propagate)(Problem&, Constraint&);  // false at a dead end
    List<View> views;
    Int low, high;     // what they mean is up to `propagate`
    const void* data;  // likewise
    bool is_queued;
};

struct Problem {
    struct Change {
        Int at;
        Bits was;
    };
    struct Watcher {
        Int constraint, next;
    };
    struct Variable {
        Int start, end;  // its place in `words`: how many values are left, and then a bit for each
        Int size, last_watcher;
        Int place;  // of the value that the rules see. It means something only once no other is left.
        Int read_at, dead_ends;
    };
    Problem* outer = problem;
    OwnFrames frames;
    OwnArena arena;
    Vector<Variable> variables;
    Vector<Bits> words;
    Vector<Change> trail;
    Vector<Constraint> constraints;
    Vector<Watcher> watchers;
    Vector<Int> queue, reads, spare;
    Int evaluations = 0, work = 0;

    RARE Problem() {
        problem = this;
        watchers.push({});
        add_variable(1);
    }
    ~Problem() { problem = outer; }

    RARE void add_variable(Int size) {
        const Int start = words.size;
        words.pad(start + 1 + (size + 63) / 64);
        words[start] = size;
        for (Int at = 0; at < size; at++) words[start + 1 + at / 64] |= 1ULL << at % 64;
        variables.push({start, words.size, size, 0, 0, 0, 1});
    }

    void charge(Int amount) { work += amount, spend(amount); }
    Int left(Int variable) const { return static_cast<Int>(words[variables[variable].start]); }

    template <class F> INLINE void each_left(Int variable, F act) const {
        const Int first = variables[variable].start + 1, end = variables[variable].end;
        for (Int word = first; word < end; word++)
            for (Bits bits = words[word]; bits; bits &= bits - 1) act(64 * (word - first) + __builtin_ctzll(bits));
    }

    void enqueue(Int constraint) {
        if (!constraints[constraint].is_queued) constraints[constraint].is_queued = true, queue.push(constraint);
    }

    void watch(Int variable, Int constraint) {
        watchers.push({constraint, variables[variable].last_watcher});
        variables[variable].last_watcher = watchers.size - 1;
    }

    void change(Int at, Bits to) { trail.push({at, words[at]}), words[at] = to; }

    void undo(Int size) {
        for (; trail.size > size; trail.size--) words[trail.last().at] = trail.last().was;
    }

    // Takes out the other values, and says whether any is left.
    template <class Test> INLINE bool keep_if(Int variable, Test is_kept) {
        const Int start = variables[variable].start, end = variables[variable].end;
        Int count = 0, place = 0;
        for (Int word = start + 1; word < end; word++) {
            Bits kept = words[word];
            for (Bits bits = kept; bits; bits &= bits - 1)
                if (const Int at = 64 * (word - start - 1) + __builtin_ctzll(bits); is_kept(at)) count++, place = at;
                else kept ^= bits & -bits;
            if (kept != words[word]) change(word, kept);
        }
        if (count != left(variable)) narrowed(variable, count, place);
        return count > 0;
    }

    // As `keep_if`, for the values whose bit is 1, or else for those whose bit is 0.
    bool keep_bits(Int variable, const Bits* bits, bool keeps_ones) {
        Int count = 0, place = 0;
        for (Int first = variables[variable].start + 1, at = 0; first + at < variables[variable].end; at++) {
            const Bits kept = words[first + at] & (keeps_ones ? bits[at] : ~bits[at]);
            if (kept != words[first + at]) change(first + at, kept);
            if (kept) count += __builtin_popcountll(kept), place = 64 * at + __builtin_ctzll(kept);
        }
        if (count != left(variable)) narrowed(variable, count, place);
        return count > 0;
    }

    void narrowed(Int variable, Int count, Int place) {
        change(variables[variable].start, count);
        if (count) variables[variable].place = place;
        for (Int each = variables[variable].last_watcher; each; each = watchers[each].next)
            enqueue(watchers[each].constraint);
    }

    HOT bool propagate() {
        bool is_open = true;
        for (Int done = 0; done < queue.size; done++) {
            Constraint& constraint = constraints[queue[done]];
            constraint.is_queued = false;
            charge(8 + 8 * constraint.views.size);
            if (!is_open || constraint.propagate(*this, constraint)) continue;
            is_open = false;
            for (const View& view : constraint.views) variables[view.variable].dead_ends++;
        }
        return queue.size = 0, is_open;
    }

    Int read(Int variable) {
        Variable& own = variables[variable];
        if (own.read_at != evaluations && variable) own.read_at = evaluations, reads.push(variable);
        return own.place;
    }

    // The same as `attempt`, and `reads` then has what the rules read.
    template <class F> bool survives(F rules) {
        const Arena::Mark mark = scratch.mark();
        evaluations++, reads.size = 0;
        const bool has_ended = attempt(rules);
        problem = this, off_board = false;
        scratch.release(mark);
        charge(32 + 32 * reads.size);
        return has_ended;
    }
};

// A variable as the rules hold it: its number and its domain.
template <class V> using Unknown = Tuple<Int, List<V>>;

template <class V, class State> INLINE V chosen(const Unknown<V>& unknown, const State&) {
    return field<1>(unknown)[problem->read(field<0>(unknown))];
}

template <class K, class V, class State> Dict<K, V> chosen(const Dict<K, Unknown<V>>& family, const State& state) {
    const auto values = blank<List<V>>(family.keys.size);
    for (Int at = 0; at < values.size; at++) values[at] = chosen(family.items[at], state);
    return {family.keys, values.items, family.index};
}

// Of equal keys, and of equal values in a domain, the first is kept. `before` variables have numbers already.
template <class K, class V> Dict<K, Unknown<V>> family_of(List<Tuple<K, List<V>>> domains, Int before) {
    DictBuilder<K, Unknown<V>> made;
    for (const auto& each : domains) {
        Unknown<V>& unknown = made[field<0>(each)];
        if (field<0>(unknown)) continue;
        Distinct<V> values;
        for (const V& value : field<1>(each)) values.add(value);
        unknown = tuple(++before, values.found.list());
        if constexpr (is_same<V, Int>) field<1>(unknown) = sorted(field<1>(unknown), false);
    }
    return made.dict();
}

// Says whether each has a value to take.
template <class K, class V> bool declare(const Dict<K, Unknown<V>>& family) {
    for (const Unknown<V>& unknown : family.values()) {
        if (!field<1>(unknown).size) return false;
        problem->add_variable(field<1>(unknown).size);
    }
    return true;
}

}  // namespace puzzle
