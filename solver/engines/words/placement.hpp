// Laying words on one span, and scoring them.
#pragma once

#include "engines/words/cross_checks.hpp"
#include "engines/words/report.hpp"

namespace words {

class Placement {
  public:
    Placement(Heap& heap, const Game& game, const Rack& rack, const Board& board, const CrossChecker& checker,
              Recorder& recorder)
        : game_(game),
          rack_(rack),
          board_(board),
          checker_(checker),
          recorder_(recorder),
          tiles_(heap.array<Code>(larger(game.width, game.height))) {}

    void move_to(const Span& span, Int word_count) {
        span_ = &span;
        spots_ = &board_[span.start];
        is_priced_ = false;
        tightest_ = 0;
        for (Int at = 1; word_count > kFewWords && at < span.length; ++at) {
            if (__builtin_popcountll(spots_[at].fits) < __builtin_popcountll(spots_[tightest_].fits)) tightest_ = at;
        }
    }

    // Whether the word agrees with the span's tiles and cross-checks.
    bool fits(const Letter* word) const {
        if (!(spots_[tightest_].fits & set_of(word[tightest_]))) return false;
        Bits fits = 1;
        for (Int at = 0; at < span_->length; ++at) fits &= spots_[at].fits >> (word[at] & (kLettersInSet - 1));
        if (!fits || game_.letter_count <= kLettersInSet) return fits;
        for (Int at = 0; at < span_->length; ++at) {
            if (!checker_.accepts(span_->start + at, word[at])) return false;
        }
        return true;
    }

    // Records each way that the rack can spell a word that fits. Gives the steps taken.
    Int lay(const Letter* word) {
        if (!is_priced_) price();
        if (const Int least = recorder_.least_wanted(); least > 0) {
            Int bound = fixed_score_;
            for (Int gap = 0; gap < span_->gaps; ++gap) {
                bound += gaps_[gap].weight * larger(0, rack_.best_value(word[gaps_[gap].at]));
            }
            if (bound < least) return span_->gaps;
        }
        return fill(word, 0, rack_.all(), fixed_score_);
    }

  private:
    static constexpr Int kFewWords = 4;

    struct Gap {
        Int at;      // in the word
        Int weight;  // what a point on it counts for, in both directions
    };

    // A score is linear in the values of the new tiles.
    void price() {
        Int points = 0, factor = 1, count = 0;
        for (Int at = 0; at < span_->length; ++at) {
            const Code tile = tiles_[at] = spots_[at].tile;
            gaps_[count].at = at;
            count += !tile;
            points += game_.values[tile];
            factor *= tile ? 1 : spots_[at].word_factor;
        }
        fixed_score_ = points * factor + (count == game_.rack_size ? game_.bingo : 0);
        for (Int gap = 0; gap < count; ++gap) {
            const Spot& spot = spots_[gaps_[gap].at];
            const Int cross_factor = spot.is_crossed() ? spot.word_factor : 0;
            gaps_[gap].weight = spot.letter_factor * (factor + cross_factor);
            fixed_score_ += spot.cross_points * cross_factor;
        }
        is_priced_ = true;
    }

    // Fills the gaps from `gap` on with the tiles `left`, trying both a letter's own tile and a blank in each.
    Int fill(const Letter* word, Int gap, Bits left, Int score) {
        Int steps = span_->length;
        for (; gap < span_->gaps; ++gap) {
            const auto [at, weight] = gaps_[gap];
            if (const Bits blanks = left & rack_.blanks()) {
                tiles_[at] = tile_of(word[at]) | 1;
                steps += fill(word, gap + 1, left ^ lowest_bit(blanks), score + weight * game_.values[kHeldBlank]);
            }
            const Bits own = left & rack_.tiles_of(word[at]);
            if (!own) return steps;
            tiles_[at] = tile_of(word[at]);
            left ^= lowest_bit(own);
            score += weight * game_.values[tiles_[at]];
        }
        recorder_.record(*span_, tiles_, score);
        return steps;
    }

    const Game& game_;
    const Rack& rack_;
    const Board& board_;
    const CrossChecker& checker_;
    Recorder& recorder_;
    Code* tiles_;  // of the play in hand
    const Span* span_ = nullptr;
    const Spot* spots_ = nullptr;
    Int tightest_ = 0;  // where the fewest letters fit, so that one test turns most words away
    bool is_priced_ = false;
    Int fixed_score_ = 0;
    Gap gaps_[kLargestRack + 1] = {};
};

}  // namespace words
