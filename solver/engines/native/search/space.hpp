// The state graph as one query sees it. `Rules` is printed from the rulebook: a State, a Frame and its `moves`.
#pragma once
#include "engines/native/search/nodes.hpp"

namespace puzzle {

// What a successor scores and weighs. The outcomes of one choice come together.
struct Stake {
    Int score, weight;
    bool begins_choice;
};

template <class State> struct Successors {
    enum Wanted : Byte { all, all_with_labels, the_first };
    Vector<Successor<State>> moves;
    Vector<Text> labels;
    Vector<Stake> stakes;
    Wanted wanted = all;
    bool keeps_stakes = false, begins_choice = false;
    bool labels_choices = false;        // a label is that of the move before its draw
    const Nodes<State>* met = nullptr;  // if there is no use for a move to one of these

    // Adds a successor. Gives true if the caller has more to do: add its label, or stop.
    INLINE bool add(const State& state, Int cost) {
        Successor<State>& move = moves.extend();
        move.state = state;
        move.cost = cost;
        return __builtin_expect(wanted != all, 0);
    }

    INLINE void begin_choice() { begins_choice = true; }
    bool names_choices() const { return labels_choices; }

    INLINE void note(Int score, Int weight) {
        if (keeps_stakes) stakes.extend() = {score, weight, begins_choice};
        begins_choice = false;
    }

    bool is_full() const { return wanted == the_first; }
};

// Drops successors that were met before, without storing them. A joint move has many, nearly all of them old.
template <class State> struct Sieve {
    const unsigned* marked = nullptr;
    Packing* packing = nullptr;
    Codec<typename State::Fields> layout;  // a copy, which can stay in registers

    INLINE explicit Sieve(const Successors<State>& out) {
        if (!is_flat<State> || !out.met || out.met->shape != NodeTable::marks) return;
        marked = out.met->places.items, packing = const_cast<Packing*>(&out.met->packing), layout = out.met->codec;
    }

    INLINE bool drops(const State& state) const {
        if (!is_flat<State> || !marked) return false;
        Bits misfit = 0;
        const Bits key = layout.encode(state.fields, *packing, misfit);
        return __builtin_expect(!misfit && marked[key >> 5] >> (key & 31) & 1, 1);
    }
};

// What was being worked out when a rule failed. `searching.py` has the same numbers.
enum class Task : Int { goal, moves, first_move, estimate, distinct };
inline const void* blamed_state;
inline Task blamed_task;

template <class Rules> struct Question {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    List<State> starts;
    bool (*goal)(Frame&);
    Int (*estimate)(Frame&);   // or null
    bool (*promises)(Frame&);  // or null
    bool is_asked_by_python;   // and so may hand it a state that fails
    bool must_test_estimate;
    bool tells_equal_states_apart;
};

template <class Rules, class Goal, class Estimate, class Promises>
Question<Rules> question(Rules, List<typename Rules::State> starts, Goal goal, Estimate estimate, Promises promises,
                         bool by_python, bool must_test_estimate, bool tells_equal_states_apart) {
    return {starts, goal, estimate, promises, by_python, must_test_estimate, tells_equal_states_apart};
}

constexpr Int hopeless = most_int;  // the estimate of a state from which no goal can be reached

inline decltype(nullptr) nothing() { return nullptr; }

template <class Rules> struct Space : Question<Rules> {
    using State = typename Rules::State;
    using Frame = typename Rules::Frame;
    using Moves = List<Successor<State>>;
    Successors<State> out;
    OwnFrames frames;

    explicit Space(const Question<Rules>& question) : Question<Rules>(question) {
        blamed_state = nullptr;
        must_not_merge = this->tells_equal_states_apart;
        if constexpr (has_python)
            if (this->is_asked_by_python)
                before_failing = [] {
                    if (blamed_state)
                        send(Request::blame, static_cast<Int>(blamed_task), *static_cast<const State*>(blamed_state));
                };
        for (const State& start : this->starts) keep_promises(start);
    }

    struct Blame {
        Blame(const Frame& frame, Task task) {
            blamed_state = &frame.state;
            blamed_task = task;
        }
        Blame(const Blame&) = delete;
        ~Blame() { blamed_state = nullptr; }
    };

    INLINE static void visit() {
        exchange.visited++;
        spend(16);
    }

    INLINE bool is_goal(Frame& frame) const {
        const Blame blame(frame, Task::goal);
        return this->goal(frame);
    }

    INLINE Int estimate_of(Frame& frame) const {
        if (!this->estimate) return 0;
        const Blame blame(frame, Task::estimate);
        return greatest(this->estimate(frame), 0);
    }

    INLINE Int estimate_of(const State& state) const {
        Frame frame(state);
        return estimate_of(frame);
    }

    void keep_promises(const State& state) const {
        Frame frame(state);
        require(!this->promises || this->promises(frame));
    }

    // The state's successors follow the first `kept` of `out.moves`. They may move at the next call.
    INLINE Moves expand(Frame& frame, Int kept = 0) {
        const Blame blame(frame, out.is_full() ? Task::first_move : Task::moves);
        out.moves.size = out.stakes.size = kept;
        Rules::moves(frame, out);
        const Moves moves = {out.moves.items + kept, out.moves.size - kept};
        if (this->promises)
            for (const auto& move : moves) keep_promises(move.state);
        return moves;
    }

    // The state's successors, with their labels in `out.labels`.
    [[gnu::noinline]] Moves labelled(const State& state) {
        Frame frame(state);
        out.wanted = out.all_with_labels;
        out.labels.size = 0;
        const Moves moves = expand(frame);
        out.wanted = out.all;
        return moves;
    }

    [[gnu::noinline]] Moves first_moves() const {
        const auto moves = blank<Moves>(this->starts.size);
        for (Int at = 0; at < moves.size; at++) moves[at] = {this->starts[at], 0, 0};
        return moves;
    }
};

// What a sweep looks for. It is the same sweep as `engines/graphs/sweep.py`, and takes states in the same order.
enum class Wanted : Byte { first_goal, all_goals, no_goal };

// Whether a value, or else each of its parts, is in a set or in a range given by its three numbers.
template <class T, class Allowed> bool is_promised(const T& value, const Allowed& allowed) {
    auto all_promised = [&](const auto& items) {
        for (const auto& item : items)
            if (!is_promised(item, allowed)) return false;
        return true;
    };
    if constexpr (is_union<T>) return visit<bool>(value, [&](const auto& one) { return is_promised(one, allowed); });
    else if constexpr (is_a<Allowed, Kind::set>) {
        if (is_in(value, allowed)) return true;
    } else if (in_range(value, field<0>(allowed), field<1>(allowed), field<2>(allowed))) return true;
    if constexpr (is_a<T, Kind::tuple>) {
        return all_places<T::count>([&](auto i) { return is_promised(field<i.at>(value), allowed); });
    } else if constexpr (is_a<T, Kind::list, Kind::set>) return all_promised(value);
    else if constexpr (is_a<T, Kind::dict>) return all_promised(value.values());
    else if constexpr (is_a<T, Kind::board>) return all_promised(value.values);
    else if constexpr (is_a<T, Kind::die>) return all_promised(value.faces());
    else return false;
}

}  // namespace puzzle
