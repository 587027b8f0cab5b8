// The board as lines of squares, with its anchors and cross-checks.
#pragma once

#include "words/generation/anagrams.hpp"

namespace words {

// Letters 64 apart share a bit, so with a larger alphabet a set may seem to hold letters that it does not.
using LetterSet = Bits;
constexpr Int kLettersInSet = 64;
constexpr LetterSet kEveryLetter = ~LetterSet{0};
constexpr LetterSet set_of(Letter letter) { return LetterSet{1} << (letter & (kLettersInSet - 1)); }

// Unbroken tiles in a line.
struct Run {
    Key key;
    Int points;
    Int length;
};

// The rows, then the columns, are laid end to end with a border between them. So each square is two spots, and every
// word lies along consecutive ones.
struct Spot {
    Int letter_factor;
    Int word_factor;
    int square;  // -1 for a border
    int twin;    // the same square's other spot
    Run after;   // the tiles that follow it
    LetterSet fits;
    Int best_value;    // of the rack's tiles that fit; -1 if none can go here
    Int cross_points;  // of the tiles beside it the other way; -1 if there are none
    Code tile;
    bool is_anchor;  // empty and beside a tile, or a start of an empty board: every play covers one
};

class Board {
  public:
    Board(Heap& heap, const Game& game, const Rack& rack)
        : game_(game),
          rack_(rack),
          first_down_(game.height * (game.width + 1)),
          size_(first_down_ + game.width * (game.height + 1) + 1),
          spots_(heap.array<Spot>(size_)),
          seen_(heap.array<Int>(game.code_count())) {}

    // Once, before all else.
    void lay_out() {
        for (Int spot = 0; spot < size_; ++spot) spots_[spot].square = -1;
        for (Int y = 0, square = 0; y < game_.height; ++y) {
            for (Int x = 0; x < game_.width; ++x, ++square) {
                Int across = y * (game_.width + 1) + x + 1, down = first_down_ + x * (game_.height + 1) + y + 1;
                // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `size_` was made from the same width and height
                spots_[across].letter_factor = game_.letter_factors[square];
                spots_[across].word_factor = game_.word_factors[square];
                spots_[across].square = static_cast<int>(square);
                spots_[down] = spots_[across];
                spots_[across].twin = static_cast<int>(down);
                spots_[down].twin = static_cast<int>(across);
            }
        }
    }

    // `tiles` are those of the squares, then those of the rack. Cross-checks are left to `check_after`.
    void read(const Code* tiles) {
        const Int best_value = rack_.size() ? rack_.best_sum(1) : -1;
        Run run = {};
        for (Spot* spot = spots_ + size_; spot-- != spots_;) {
            const Code tile = spot->square < 0 ? 0 : tiles[spot->square];
            spot->tile = tile;
            spot->after = run;
            spot->fits = tile ? set_of(letter_of(tile)) : kEveryLetter;
            spot->best_value = spot->square < 0 ? -1 : best_value;
            spot->cross_points = -1;
            spot->is_anchor = false;
            run =
                tile ? Run{run.key + game_.index->key(letter_of(tile)), run.points + game_.values[tile], run.length + 1}
                     : Run{};
        }
        has_unknown_word_ = has_extra_tiles_ = false;
        if (!count_tiles(tiles)) anchor_starts();
    }

    // Checks some of the words after `origin`, a spot with no tile, and the gaps beside them. Gives the next origin.
    Int check_after(Int origin, Anagrams& anagrams, Int& steps) {
        Int origins[kChecksAtOnce], count = 0;
        for (Int gap = 0; origin < last_spot() && count < kChecksAtOnce; origin = gap) {
            gap = gap_after(origin);
            origins[count] = origin;
            count += (spots_[origin].after.length | (spots_[gap].square < 0 ? 0 : spots_[gap].after.length)) != 0;
        }
        for (Int at = 0; at < count; ++at) {
            const Run &before = spots_[origins[at]].after, &after = spots_[gap_after(origins[at])].after;
            game_.index->shelf(before.length).prefetch_bucket(before.key);
            if (spots_[gap_after(origins[at])].square < 0) continue;
            anagrams.prefetch(before.key + after.key, 1, before.length + 1 + after.length);
        }
        for (Int at = 0; at < count; ++at) {
            const Run& run = spots_[origins[at]].after;
            game_.index->shelf(run.length).prefetch_words(run.key);
        }
        for (Int at = 0; at < count; ++at) {
            const Run& run = spots_[origins[at]].after;
            has_unknown_word_ |= run.length > 1 && !is_word(run.key, origins[at] + 1, run.length, -1, 0);
            if (spots_[gap_after(origins[at])].square >= 0) cross_check(origins[at], anagrams, steps);
        }
        return origin;
    }

    // Whether the letter may go on the spot, for when `fits` is not exact.
    bool accepts(Int spot, Letter letter) const {
        if (spots_[spot].tile) return letter_of(spots_[spot].tile) == letter;
        if (spots_[spot].cross_points < 0) return true;
        Int gap = spots_[spot].twin, origin = gap - 1;
        while (spots_[origin].tile) --origin;
        const Run &before = spots_[origin].after, &after = spots_[gap].after;
        Key key = before.key + game_.index->key(letter) + after.key;
        return is_word(key, origin + 1, before.length + 1 + after.length, gap, letter);
    }

    const Spot& operator[](Int spot) const { return spots_[spot]; }
    Int gap_after(Int spot) const { return spot + 1 + spots_[spot].after.length; }  // or the border
    Int last_spot() const { return size_ - 1; }
    bool is_across(Int spot) const { return spot < first_down_; }

    bool has_unknown_word() const { return has_unknown_word_; }
    // Whether the board and the rack have more of a tile than the game has.
    bool has_extra_tiles() const { return has_extra_tiles_; }

  private:
    static constexpr Int kChecksAtOnce = 32;

    // Gives whether the board has any.
    bool count_tiles(const Code* tiles) {
        const Int squares = game_.width * game_.height;
        for (Int code = 0; code < game_.code_count(); ++code) seen_[code] = 0;
        bool has_tiles = false;
        for (Int at = 0; at < squares + rack_.size(); ++at) {
            if (!tiles[at]) continue;
            Code held = tiles[at] & 1 ? kHeldBlank : tiles[at];
            has_extra_tiles_ |= seen_[held]++ == game_.counts[held];
            has_tiles |= at < squares;
        }
        return has_tiles;
    }

    void anchor_starts() {
        for (Int spot = 0; spot < (game_.is_symmetric ? first_down_ : size_); ++spot) {
            spots_[spot].is_anchor = spots_[spot].square >= 0 && game_.starts[spots_[spot].square];
        }
    }

    // Whether the word agrees with the tiles from `start` on, apart from the empty spot `gap`.
    bool matches(const Letter* word, Int start, Int length, Int gap) const {
        bool is_match = true;
        for (Int at = 0; at < length; ++at) {
            is_match &= (word[at] == letter_of(spots_[start + at].tile)) | (start + at == gap);
        }
        return is_match;
    }

    // Whether the tiles from `start` on are a word, with `letter` in the `gap` if that is not -1.
    bool is_word(Key key, Int start, Int length, Int gap, Letter letter) const {
        const Shelf& shelf = game_.index->shelf(length);
        bool is_found = false;
        shelf.for_each_anagram(key, [&](Index number) {
            const Letter* word = shelf.word(number);
            is_found |= matches(word, start, length, gap) && (gap < 0 || word[gap - start] == letter);
        });
        return is_found;
    }

    // The letters that make a word in the gap are those that a play the other way may put there.
    void cross_check(Int origin, Anagrams& anagrams, Int& steps) {
        const Int gap = gap_after(origin);
        const Run &before = spots_[origin].after, &after = spots_[gap].after;
        const Int length = before.length + 1 + after.length;
        const Candidates words = anagrams.find(before.key + after.key, 1, length, steps);
        LetterSet fits = 0;
        Int best_value = -1;
        for (Int at = 0; at < words.size; ++at) {
            const Letter letter = words[at][before.length];
            const bool is_match = matches(words[at], origin + 1, length, gap);
            fits |= is_match ? set_of(letter) : 0;
            best_value = larger(best_value, is_match ? rack_.best_value(letter) : -1);
        }
        steps += (words.size + 1) * length;
        Spot& crossing = spots_[spots_[gap].twin];
        crossing.fits = fits;
        crossing.best_value = best_value;
        crossing.cross_points = before.points + after.points;
        crossing.is_anchor = spots_[gap].is_anchor = true;
    }

    const Game& game_;
    const Rack& rack_;
    Int first_down_, size_;
    Spot* spots_;
    Int* seen_;  // by code
    bool has_unknown_word_ = false, has_extra_tiles_ = false;
};

}  // namespace words
