// The cost to the goal from every state of a smaller copy of a puzzle, found by a search back from its goals.
#pragma once
#include "engines/planner/kernel/basics.hpp"

namespace planning {

// A state is a digit for each factor, and its place in the table is those digits in mixed radix.
struct Pattern {
    static constexpr Int most_factors = 32;
    Byte* table;  // all `dead_entry` at first
    const Int* sizes;
    const Bits* passing;  // for each digit of each factor, the operators that it allows
    const int* steps;     // for each operator and each digit of each factor, the change in place
    const Int* costs;
    const Index* goals;
    Int factor_count, digit_count, operator_words, goal_count, table_size;
    Int first_counted;  // if not -1, an operator is paid for once for each factor from this on that it changes
    Int room;
};

class TableFiller {
  public:
    explicit TableFiller(Pattern& pattern) : pattern_(pattern) {}
    TableFiller(const TableFiller&) = delete;
    TableFiller& operator=(const TableFiller&) = delete;
    ~TableFiller() { open_.clear(), reached_.clear(); }

    static void* operator new(Size size) noexcept { return __builtin_calloc(1, size); }
    static void operator delete(void* block) noexcept { __builtin_free(block); }

    Status resume(Int visits) {
        for (; seeded_ < pattern_.goal_count; seeded_++)
            if (!improve({pattern_.goals[seeded_], 0})) return Status::gave_up;
        while (visits > 0 && open_.advance()) {
            reached_.size = 0;
            for (; reached_.size < batch && open_.has_more_here(); visits--) {
                if (!reached_.reserve(64 * pattern_.operator_words, pattern_.room)) return Status::gave_up;
                if (const Index place = open_.pop(); pattern_.table[place] == open_.least) expand(place);
            }
            for (const Reached& each : reached_)
                if (!improve(each)) return Status::gave_up;
        }
        return open_.count ? Status::paused : Status::exhausted;
    }

  private:
    static constexpr Int batch = 64;
    struct Reached {
        Index place, cost;
    };

    bool improve(Reached each) {
        if (each.cost >= pattern_.table[each.place]) return true;
        pattern_.table[each.place] = each.cost;
        return open_.push(each.cost, each.place, pattern_.room);
    }

    void expand(Index place) {
        const Int factors = pattern_.factor_count, words = pattern_.operator_words, counted = pattern_.first_counted;
        Int digits[Pattern::most_factors];
        Index rest = place;
        for (Int factor = 0, first = 0; factor < factors; first += pattern_.sizes[factor++]) {
            const auto size = static_cast<Index>(pattern_.sizes[factor]);
            digits[factor] = first + rest % size;
            rest /= size;
        }
        for (Int word = 0; word < words; word++) {
            Bits allowed = ~Bits{0};
            for (Int factor = 0; factor < factors; factor++) allowed &= pattern_.passing[digits[factor] * words + word];
            each_bit(allowed, 64 * word, [&](Int number) {
                const int* steps = pattern_.steps + number * pattern_.digit_count;
                Int after = place, changed = 0;
                for (Int factor = 0; factor < factors; factor++) {
                    after += steps[digits[factor]];
                    changed += factor >= counted && steps[digits[factor]];
                }
                // A cost that is too large for an entry is capped, so it is still a lower bound.
                const Int cost = open_.least + pattern_.costs[number] * (counted < 0 ? 1 : changed);
                __builtin_prefetch(pattern_.table + after);
                reached_[reached_.size++] = {static_cast<Index>(after),
                                             static_cast<Index>(smaller(cost, dead_entry - 1))};
            });
        }
    }

    Pattern& pattern_;
    Buckets open_ = {};
    Vector<Reached> reached_ = {};
    Int seeded_ = 0;
};

}  // namespace planning
