// Where a word could lie, and the most that it could score there.
#pragma once

#include "engines/words/board.hpp"
#include "engines/words/rack.hpp"

namespace words {

// A stretch of a line that covers an anchor, has no tile touching either end, and has gaps that the rack can fill.
struct Span {
    Key key;    // of its tiles
    Int bound;  // no play on it scores more
    int start;
    short length;
    short gaps;
};

// Gives out a board's spans, roughly those with the highest bounds first. A very large board takes several batches.
class SpanQueue {
  public:
    SpanQueue(Heap& heap, const Game& game, const Rack& rack, const Board& board)
        : game_(game),
          rack_(rack),
          board_(board),
          spans_(heap.array<Span>(kBatch + kLargestRack * kLargestRack)),
          sorted_(heap.array<Span>(kBatch + kLargestRack * kLargestRack)) {}

    void reset() { origin_ = next_ = count_ = 0; }

    // The next span whose bound is `least` or more; null if there is none left in this batch.
    const Span* pop(Int least) {
        while (next_ < count_ && sorted_[next_].bound >> shift_ >= least >> shift_) {
            if (sorted_[next_++].bound >= least) return &sorted_[next_ - 1];
        }
        return nullptr;
    }

    // The span so many places after the one last given out, if its bound is `least` or more.
    const Span* peek(Int places, Int least) const {
        const Int at = next_ - 1 + places;
        return at < count_ && sorted_[at].bound >= least ? &sorted_[at] : nullptr;
    }

    // Lists another batch. Gives false if the board has no more.
    bool refill(Int& steps) {
        const Int last = board_.last_spot();
        Int count = 0;
        while (count < kBatch) {
            const Int anchor = board_.next_anchor(origin_ + 1);
            if (anchor == last) break;
            // Words that start further back cannot reach the anchor, unless they start with the tiles just before it.
            origin_ = larger(origin_, anchor - 1 - larger(rack_.size() - 1, 0));
            while (board_[origin_].tile) --origin_;
            for (; origin_ < anchor; origin_ = board_.gap_after(origin_)) count = list_spans(anchor, count);
        }
        sort(count);
        steps += count;
        return count > 0;
    }

  private:
    static constexpr Int kBatch = 4096, kBuckets = 256;

    // Adds the spans that start just after `origin_`, each a gap longer than the last. Gives the new count.
    Int list_spans(Int anchor, Int count) {
        const Int start = origin_ + 1, first_gap = board_.gap_after(origin_), best_value = rack_.best_sum(1);
        Key key = board_[origin_].after.key;
        Int points = board_[origin_].after.points, factor = 1, crossing = 0;
        // One tile that makes an across word is counted there.
        const bool is_counted = !board_.is_across(start) && board_[first_gap].is_crossed();
        for (Int gap = first_gap, gaps = 1; gaps <= rack_.size(); ++gaps) {
            const Spot& spot = board_[gap];
            const Int value = spot.is_crossed() ? spot.best_value : best_value, stop = board_.gap_after(gap);
            if (spot.is_border() || value < 0) break;
            key += spot.after.key;
            points += spot.after.points + value * (spot.letter_factor - 1);
            factor *= spot.word_factor;
            const Int cross_factor = spot.is_crossed() ? spot.word_factor : 0;
            crossing += (spot.cross_points + value * spot.letter_factor) * cross_factor;
            const Int bonus = gaps == game_.rack_size ? game_.bingo : 0;
            const Int bound = (points + rack_.best_sum(gaps)) * factor + crossing + bonus;
            spans_[count] = {key, bound, static_cast<int>(start), static_cast<short>(stop - start),
                             static_cast<short>(gaps)};
            count += (gap >= anchor) & (stop - start > 1) & (gaps > 1 || !is_counted);
            gap = stop;
        }
        return count;
    }

    // A counting sort on the high bits of the bounds.
    void sort(Int count) {
        Int highest = 0;
        for (Int at = 0; at < count; ++at) highest = larger(highest, spans_[at].bound);
        for (shift_ = 0; highest >> shift_ >= kBuckets;) ++shift_;
        int firsts[kBuckets] = {};
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): no bound is negative
        for (Int at = 0; at < count; ++at) ++firsts[spans_[at].bound >> shift_];
        for (Int bucket = highest >> shift_; bucket > 0; --bucket) firsts[bucket - 1] += firsts[bucket];
        for (Int at = 0; at < count; ++at) sorted_[--firsts[spans_[at].bound >> shift_]] = spans_[at];
        next_ = 0;
        count_ = count;
    }

    const Game& game_;
    const Rack& rack_;
    const Board& board_;
    Span* spans_;
    Span* sorted_;
    Int origin_ = 0;  // the spot before the next spans to list
    Int next_ = 0, count_ = 0, shift_ = 0;
};

}  // namespace words
