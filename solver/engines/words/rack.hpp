// The tiles to play from.
#pragma once

#include "engines/words/game.hpp"

namespace words {

constexpr Int kLargestRack = 62;

// A part of the rack is a set of bits, one for each tile. The tiles are in the order of their letters, blanks first.
class Rack {
  public:
    Rack(Heap& heap, const Game& game) : values_(game.values), tiles_of_(heap.array<Bits>(game.letter_count + 1)) {}

    void read(const Code* tiles, Int size) {
        for (Int bit = 0; bit < size_; ++bit) tiles_of_[letters_[bit]] = 0;
        size_ = size;
        for (Int count = 0; count < size; ++count) {
            insert(letters_, count, letter_of(tiles[count]), [](Letter a, Letter b) { return a < b; });
            insert(best_sums_ + 1, count, values_[tiles[count]], [](Int a, Int b) { return a > b; });
        }
        for (Int bit = 0; bit < size; ++bit) {
            tiles_of_[letters_[bit]] |= Bits{1} << bit;
            playable_[bit] = letters_[bit] ? set_of(letters_[bit]) : kEveryLetter;
            tile_values_[bit] = values_[letters_[bit] ? tile_of(letters_[bit]) : kHeldBlank];
            best_sums_[bit + 1] += best_sums_[bit];
        }
    }

    Int size() const { return size_; }
    Bits all() const { return (Bits{1} << size_) - 1; }
    Bits blanks() const { return tiles_of_[0]; }
    Bits tiles_of(Letter letter) const { return tiles_of_[letter]; }
    Letter first_letter(Bits tiles) const { return letters_[__builtin_ctzll(tiles)]; }

    // The most that so many of its tiles are worth.
    Int best_sum(Int count) const { return best_sums_[count]; }

    // The most that a tile played as the letter is worth; -1 if there is none.
    Int best_value(Letter letter) const {
        return larger(tiles_of_[letter] ? values_[tile_of(letter)] : -1, blanks() ? values_[kHeldBlank] : -1);
    }

    // The same for any of the letters.
    Int best_value_among(LetterSet letters) const {
        Int best = -1;
        for (Int bit = 0; bit < size_; ++bit) {
            const Int misfit = (letters & playable_[bit]) == 0;
            best = larger(best, tile_values_[bit] | -misfit);  // -1 for a misfit, with no branch
        }
        return best;
    }

  private:
    template <class T, class Precedes> static void insert(T* sorted, Int size, T item, Precedes precedes) {
        for (; size && precedes(item, sorted[size - 1]); --size) sorted[size] = sorted[size - 1];
        sorted[size] = item;
    }

    const Int* values_;
    Bits* tiles_of_;
    Int size_ = 0;
    Letter letters_[kLargestRack] = {};
    LetterSet playable_[kLargestRack] = {};
    Int tile_values_[kLargestRack] = {};
    Int best_sums_[kLargestRack + 1] = {};
};

}  // namespace words
