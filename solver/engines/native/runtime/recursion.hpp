// Recursive functions: their results are remembered, and their depth is not bounded by the stack.
//
// When calls are nested `most_nested` deep, each returns at once and joins a list. They are then run again one at a
// time, the innermost first, and each finds the result that it was waiting for. This needs nothing of the system, so it
// works in an export and in WebAssembly. `core/evaluator/recursion.py` does the same.
#pragma once
#include "engines/native/runtime/result_table.hpp"

namespace puzzle {

constexpr int most_nested = 250;

struct UnwoundCalls {
    struct Call {
        void (*resume)(void* frame, const void* arguments);
        const void* arguments;
    };

    Vector<Call> calls;
    OwnArena arguments;
};

inline UnwoundCalls* unwound_calls;
inline int nested_calls;
inline bool is_unwinding;  // a function that sees this after a call returns at once

// What is shared by functions that call each other.
struct Recursion {
    Int owner;  // the run, case or state for which their results hold
    bool is_running;
    Arena results;  // those that hold for one state

    // Whether their results must be forgotten: they were for another owner, or a failure left calls unfinished.
    // `mark` is kept with the present owner, and so is new if that is.
    INLINE bool is_stale(Cached<Int>& mark) {
        static Int marks;
        if (!mark.is_ready) mark = {true, ++marks};
        if (owner == mark.value && !is_running) return false;
        owner = mark.value, is_running = false;
        return results.clear(), true;
    }
};

// In what follows, `F` is printed with the rules. It has the function's `Result` and `Key`, and `table()`, `arena()`
// and `find()`. Arguments are passed one by one, which keeps them in registers.
template <class F> using EntryOf = Memoised<typename F::Result>;

template <class F, class... Given> [[gnu::noinline]] EntryOf<F>* entry_for(Given... given) {
    return F::table().entry(tuple(given...));
}

template <class F> void resume(void* frame, const void* arguments);

template <class F, class... Given> RARE void unwind(Given... given) {
    auto* kept = unwound_calls->arguments.take<typename F::Key>(1);
    *kept = keep_whole(tuple(given...), unwound_calls->arguments);
    unwound_calls->calls.push({resume<F>, kept});
    is_unwinding = true;
}

template <class F, class... Given>
[[gnu::noinline]] typename F::Result work_out(EntryOf<F>* entry, void* frame, Given... given) {
    using Result = typename F::Result;
    if (__builtin_expect(entry->progress() != Progress::unknown, 0)) {
        if (entry->progress() == Progress::running) fail("a call of a function needs its own result");
        return off_board = true, Result{};
    }
    entry->mark(Progress::running);
    F::table().count++;
    if (__builtin_expect(nested_calls == most_nested, 0)) return unwind<F>(given...), Result{};
    const Int changes = F::table().changes;
    nested_calls++;
    const Result found = F::find(frame, given...);
    nested_calls--;
    if (__builtin_expect(is_unwinding, 0)) return unwind<F>(given...), Result{};
    if (__builtin_expect(changes != F::table().changes, 0)) entry = entry_for<F>(given...);
    if (F::may_leave_board && off_board) return entry->mark(Progress::off_board), Result{};
    return entry->finish(keep_whole(found, F::arena())), entry->result();
}

// A call from one of the functions to another.
template <class F, class... Given> INLINE typename F::Result recall(void* frame, Given... given) {
    EntryOf<F>* entry = F::table().in_box(tuple(given...));
    if (!entry) entry = entry_for<F>(given...);
    if (entry->is_known()) return entry->result();
    if constexpr (F::makes_garbage) {
        Turn turn;
        const auto found = work_out<F>(entry, frame, given...);
        return turn.end(), found;
    } else return work_out<F>(entry, frame, given...);
}

template <class F, int... I> typename F::Result recall_with(void* frame, const typename F::Key& key, Places<I...>) {
    return recall<F>(frame, field<I>(key)...);
}

template <class F> [[gnu::noinline]] typename F::Result recall_with(void* frame, const typename F::Key& key) {
    return recall_with<F>(frame, key, typename CountTo<F::Key::count>::Each{});
}

template <class F> void resume(void* frame, const void* arguments) {
    const auto& key = *static_cast<const typename F::Key*>(arguments);
    F::table().entry(key)->mark(Progress::unknown);
    F::table().count--;
    recall_with<F>(frame, key);
}

RARE inline void resume_all(void* frame) {
    auto& calls = unwound_calls->calls;
    for (Int in_order = 0; calls.size;) {
        for (Int one = in_order, other = calls.size - 1; one < other; one++, other--) {  // the innermost came first
            const auto held = calls[one];
            calls[one] = calls[other], calls[other] = held;
        }
        const auto call = calls[in_order = --calls.size];
        is_unwinding = false;
        call.resume(frame, call.arguments);
        off_board = false;
    }
}

// A call from anywhere else.
template <class F> [[gnu::noinline]] typename F::Result outermost(Recursion& group, void* frame, typename F::Key key) {
    UnwoundCalls own, *outer = unwound_calls;
    const int outer_nested = nested_calls;
    unwound_calls = &own, nested_calls = 0, is_unwinding = false;
    group.is_running = true;
    auto found = recall_with<F>(frame, key);
    if (is_unwinding) resume_all(frame), found = recall_with<F>(frame, key);
    group.is_running = false;
    unwound_calls = outer, nested_calls = outer_nested;
    return &F::arena() == &group.results ? Mover{scratch, group.results, false}.moved(found) : found;
}

template <class F> INLINE typename F::Result enter(Recursion& group, void* frame, const typename F::Key& key) {
    if constexpr (is_flat<typename F::Result>)
        if (const auto* entry = F::table().in_box(key); entry && entry->is_known()) return entry->result();
    return outermost<F>(group, frame, key);
}

}  // namespace puzzle
