// Expanding small states straight from a key to the keys of its successors, with the moves inlined and no state stored.
#pragma once
#include "engines/native/search/space.hpp"

namespace puzzle {

template <class Rules> constexpr bool is_keyed = is_flat<typename Rules::State> && Rules::are_plain;
constexpr Int most_keys = 512;  // in a batch; if there are as many, those in the buffer mean nothing

// Stands in for `Successors`. It keeps the keys for which `wants` gives 1, without a branch, which would be too hard to
// predict. The layout must not be wider than a key.
template <class State, class Test> struct KeyBuffer {
    struct {
        void push(Text) {}
    } labels;
    const Codec<typename State::Fields> layout;  // a copy, which can stay in registers
    Packing& packing;
    Test wants;
    unsigned* keys;
    Int* costs;  // or null
    Int size = 0;
    Bits misfit = 0;

    INLINE bool add(const State& state, Int cost) {
        const Bits key = layout.template encode<true>(state.fields, packing, misfit);
        if (costs) costs[size & (most_keys - 1)] = cost;
        keys[size & (most_keys - 1)] = key;
        size += wants(key & layout.mask);
        return false;
    }

    bool is_full() const { return false; }

    // Adds the successors of the state with this key, unless it is a goal that is wanted.
    template <class Rules> INLINE bool expand(Space<Rules>& space, Bits key, Wanted wanted) {
        typename Rules::Frame frame(State{layout.template decode<true>(key, packing)});
        if (wanted == Wanted::first_goal && space.is_goal(frame)) return false;
        const typename Space<Rules>::Blame blame(frame, Task::moves);
        return Rules::offer(frame, *this), true;
    }
};

}  // namespace puzzle
