// The search for plays: cross-check the board, list its spans, and try on each the anagrams that could fill it.
#pragma once

#include "engines/words/anagrams.hpp"
#include "engines/words/placement.hpp"

namespace words {

// Serves one position after another, in one thread at a time. It works in short stretches, so that Python can
// attend to its limits and to Ctrl-C in between.
class Search : public Allocated {
  public:
    Search(const Game& game, Report& report)
        : game_(game),
          report_(report),
          rack_(heap_, game_),
          anagrams_(heap_, game_, rack_),
          board_(heap_, game_),
          checker_(heap_, game_, rack_, board_),
          spans_(heap_, game_, rack_, board_),
          recorder_(game_, board_, report),
          placement_(heap_, game_, rack_, board_, checker_, recorder_),
          seen_(heap_.array<Int>(game.code_count())) {
        if (!heap_.is_exhausted()) board_.lay_out();
    }

    bool has_memory() const { return !heap_.is_exhausted(); }

    // `tiles` are those of the squares, then the `held` tiles of the rack.
    void begin(const Code* tiles, Int held, Mode mode) {
        rack_.read(tiles + game_.square_count(), held);
        anagrams_.reset();
        board_.read(tiles);
        spans_.reset();
        recorder_.reset(mode);
        report_.has_unknown_word = false;
        report_.has_extra_tiles = has_extra_tiles(tiles + game_.square_count());
        next_run_ = next_word_ = 0;
        words_ = {};
    }

    // Gives whether the search is over.
    bool advance() {
        recorder_.clear();
        Int steps = 0;
        for (; next_run_ < board_.run_count(); ++next_run_) {
            if (steps > kStepsBetweenPauses) return false;
            report_.has_unknown_word |= !checker_.check_run(board_.spot_before_run(next_run_), steps);
        }
        while (try_words(steps)) {
            if (const Span* span = spans_.pop(recorder_.least_wanted())) {
                prefetch(kLookAhead);
                words_ = anagrams_.find(span->key, span->gaps, span->length, steps);
                next_word_ = 0;
                placement_.move_to(*span, words_.size);
            } else if (spans_.refill(steps)) {
                for (Int places = 1; places <= kLookAhead; ++places) prefetch(places);
            } else {
                return true;
            }
        }
        return false;
    }

  private:
    static constexpr Int kStepsBetweenPauses = 1'000'000, kLookAhead = 8;

    // Whether the board and the rack have more of a tile than the game has.
    bool has_extra_tiles(const Code* held) {
        for (Int code = 0; code < game_.code_count(); ++code) seen_[code] = 0;
        bool has_extra = false;
        auto count = [&](Code tile) {
            const Code kind = tile & 1 ? kHeldBlank : tile;
            has_extra |= seen_[kind]++ == game_.counts[kind];
        };
        for (Int number = 0; number < board_.tile_count(); ++number) count(board_.tile(number));
        for (Int number = 0; number < rack_.size(); ++number) count(held[number]);
        return has_extra;
    }

    // Starts to read what a span further down the queue will need.
    void prefetch(Int places) {
        const Span* span = spans_.peek(places, recorder_.least_wanted());
        if (span) anagrams_.prefetch(span->key, span->gaps, span->length);
    }

    // Goes on with the span in hand. Gives false if it is time to pause.
    bool try_words(Int& steps) {
        for (; steps <= kStepsBetweenPauses; ++steps) {
            if (next_word_ == words_.size) return true;
            const Letter* word = words_[next_word_++];
            if (!placement_.fits(word)) continue;
            steps += placement_.lay(word);
            if (recorder_.is_full()) break;
        }
        return false;
    }

    Heap heap_;
    const Game game_;
    Report& report_;
    Rack rack_;
    Anagrams anagrams_;
    Board board_;
    CrossChecker checker_;
    SpanQueue spans_;
    Recorder recorder_;
    Placement placement_;
    Int* seen_;  // by code
    Int next_run_ = 0;
    Candidates words_ = {};
    Int next_word_ = 0;
};

}  // namespace words
