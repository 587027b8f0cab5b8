// The board as lines of squares, and the tiles on it.
#pragma once

#include "engines/words/game.hpp"

namespace words {

// Unbroken tiles in a line.
struct Run {
    Key key;
    Bits hash;  // of its letters in order
    Int points;
    Int length;
};

// The rows, then the columns, are laid end to end with a border between them. So each square is two spots, and every
// word lies along consecutive ones.
struct Spot {
    Run after;  // the tiles that follow it
    LetterSet fits;
    Int letter_factor;
    Int word_factor;
    Int best_value;    // if it is crossed: of the rack's tiles that fit, or -1
    Int cross_points;  // of the tiles beside it the other way; -1 if there are none
    int square;        // -1 for a border
    int twin;          // the same square's other spot
    Code tile;

    bool is_border() const { return square < 0; }
    bool is_crossed() const { return cross_points >= 0; }
};

// A position changes few of the spots, so only those are visited, here and to put them back.
class Board {
  public:
    Board(Heap& heap, const Game& game)
        : game_(game),
          first_down_(game.height * (game.width + 1)),
          size_(first_down_ + game.width * (game.height + 1) + 1),
          spots_(heap.array<Spot>(size_)),
          across_(heap.array<int>(game.square_count())),
          taken_(heap.array<int>(game.square_count() + 1)),
          origins_(heap.array<int>(size_)),
          anchors_(heap.array<Bits>(size_ / 64 + 1)) {}

    // Lays out the empty lines. Call it once, first.
    void lay_out() {
        for (Int spot = 0; spot < size_; ++spot) spots_[spot] = {{}, kEveryLetter, 1, 1, -1, -1, -1, 0, 0};
        for (Int square = 0; square < game_.square_count(); ++square) {
            const Int y = square / game_.width, x = square % game_.width;
            const Int across = y * (game_.width + 1) + x + 1, down = first_down_ + x * (game_.height + 1) + y + 1;
            // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `size_` was made from the same width and height
            spots_[across].letter_factor = game_.letter_factors[square];
            spots_[across].word_factor = game_.word_factors[square];
            spots_[across].square = static_cast<int>(square);
            spots_[down] = spots_[across];
            spots_[across].twin = static_cast<int>(down);
            spots_[down].twin = across_[square] = static_cast<int>(across);
        }
    }

    // `tiles` are by square. What fits beside them is left to `cross`.
    void read(const Code* tiles) {
        clear();
        Int count = 0;
        for (Int square = game_.square_count(); square--;) {
            taken_[count] = across_[square];
            count += tiles[square] != 0;
        }
        tile_count_ = count;
        // From the last square back, so that each run grows at its front.
        for (Int at = 0; at < count; ++at) {
            const Spot& spot = spots_[taken_[at]];
            put(taken_[at], tiles[spot.square]);
            put(spot.twin, tiles[spot.square]);
        }
        for (Int at = 0; at < count; ++at) {
            note_run(taken_[at] - 1);
            note_run(spots_[taken_[at]].twin - 1);
        }
        if (!count) anchor_starts();
    }

    // An empty spot with tiles beside it in its line is an anchor, and limits the plays that go through it the other
    // way.
    void cross(Int gap, LetterSet fits, Int best_value, Int points) {
        Spot& crossed = spots_[spots_[gap].twin];
        crossed.fits = fits;
        crossed.best_value = best_value;
        crossed.cross_points = points;
        add_anchor(gap);
        add_anchor(spots_[gap].twin);
    }

    const Spot& operator[](Int spot) const { return spots_[spot]; }
    Int last_spot() const { return size_ - 1; }
    bool is_across(Int spot) const { return spot < first_down_; }
    Int gap_after(Int spot) const { return spot + 1 + spots_[spot].after.length; }  // or the border

    Int tile_count() const { return tile_count_; }
    Code tile(Int number) const { return spots_[taken_[number]].tile; }
    Int run_count() const { return run_count_; }
    Int spot_before_run(Int number) const { return origins_[number]; }

    // Every play covers an anchor: an empty spot beside a tile, or a start of an empty board. Gives `last_spot` if
    // there is none from `spot` on.
    Int next_anchor(Int spot) const {
        for (; spot < size_; spot = (spot | 63) + 1) {
            if (const Bits bits = anchors_[spot >> 6] >> (spot & 63)) return spot + __builtin_ctzll(bits);
        }
        return last_spot();
    }

  private:
    void clear() {
        for (Int at = 0; at < tile_count_; ++at) {
            take_back(taken_[at]);
            take_back(spots_[taken_[at]].twin);
        }
        for (Int word = 0; word <= size_ / 64; ++word) {
            for (Bits& bits = anchors_[word]; bits; bits &= bits - 1) {
                Spot& spot = spots_[64 * word + __builtin_ctzll(bits)];
                spot.fits = kEveryLetter;
                spot.cross_points = -1;
            }
        }
        run_count_ = 0;
    }

    void put(Int spot, Code tile) {
        const Run& rest = spots_[spot].after;
        const Key key = game_.index->key(letter_of(tile));
        spots_[spot - 1].after = {rest.key + key, scrambled(rest.hash + key), rest.points + game_.values[tile],
                                  rest.length + 1};
        spots_[spot].tile = tile;
        spots_[spot].fits = set_of(letter_of(tile));
    }

    void take_back(Int spot) {
        spots_[spot - 1].after = {};
        spots_[spot].tile = 0;
        spots_[spot].fits = kEveryLetter;
    }

    void note_run(int origin) {
        origins_[run_count_] = origin;
        run_count_ += !spots_[origin].tile;
    }

    void add_anchor(Int spot) { anchors_[spot >> 6] |= Bits{1} << (spot & 63); }

    void anchor_starts() {
        for (Int square = 0; square < game_.square_count(); ++square) {
            if (!game_.starts[square]) continue;
            add_anchor(across_[square]);
            if (!game_.is_symmetric) add_anchor(spots_[across_[square]].twin);
        }
    }

    const Game& game_;
    Int first_down_, size_;
    Spot* spots_;
    int* across_;   // by square: its spot in the rows
    int* taken_;    // the spots in the rows that have tiles
    int* origins_;  // the spot before each run
    Bits* anchors_;
    Int tile_count_ = 0, run_count_ = 0;
};

}  // namespace words
