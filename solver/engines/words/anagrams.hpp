// Which words can be made of some tiles on the board and a number of tiles from the rack, in any order.
#pragma once

#include "engines/words/rack.hpp"

namespace words {

// Some words of one length.
struct Candidates {
    const LengthGroup* group;
    const Index* numbers;  // null for all the words of that length
    Int size;

    const Letter* operator[](Int at) const { return group->word(numbers ? numbers[at] : at); }
};

// A *draw* is a multiset of letters that the rack can supply. Each draw of the right size is looked up in the index,
// unless there are more draws than words, as with many blanks: then every word is a candidate.
class Anagrams {
  public:
    Anagrams(Heap& heap, const Game& game, const Rack& rack)
        : game_(game),
          rack_(rack),
          keys_(heap.array<Key>(kMostDraws)),
          draws_(heap.array<Draw>(kMostDraws)),
          memos_(heap.array<Memo>(kMemos)),
          room_(kRemembered + game.index->largest_group()),
          numbers_(heap.array<Index>(room_)) {}

    // Call it whenever the rack has changed.
    void reset() {
        forget();
        draws_[0] = {rack_.all(), 1};
        first_of_size_[1] = 1;
        largest_draw_ = 0;
        has_overflowed_ = false;
    }

    // At least the words of `length` letters that are the `board` letters and `drawn` more from the rack, each once.
    // They are good until the next call. `steps` grows by the work done.
    Candidates find(Key board, Int drawn, Int length, Int& steps) {
        const LengthGroup& group = game_.index->group(length);
        if (!has_draws(drawn, group.size())) return {&group, nullptr, group.size()};
        Memo& memo = memos_[(board + drawn) % kMemos];
        if (!is_remembered(board + drawn) || memo.group != &group) {
            if (used_ > kRemembered) forget();
            Int first = used_;
            group.for_each_anagram(board, keys_ + first_of_size_[drawn], draw_count(drawn), [&](Index number) {
                if (used_ < room_) numbers_[used_++] = number;
            });
            memo = {board + drawn, epoch_, &group, static_cast<Index>(first), static_cast<Index>(used_ - first)};
            steps += draw_count(drawn);
        }
        return {&group, numbers_ + memo.first, memo.size};
    }

    // Says that a `find` is coming. One with many draws keeps the memory busy by itself.
    void prefetch(Key board, Int drawn, Int length) {
        if (!has_draws(drawn, kMostPrefetched) || is_remembered(board + drawn)) return;
        const LengthGroup& group = game_.index->group(length);
        for (Int draw = first_of_size_[drawn]; draw < first_of_size_[drawn + 1]; ++draw) {
            group.prefetch(board + keys_[draw]);
        }
    }

  private:
    static constexpr Int kMostPrefetched = 40, kMostDraws = 1 << 17, kMemos = 1 << 9, kRemembered = 1 << 16;

    // Letters are drawn in ascending order, and with a blank only for want of the tile, so no draw is made twice.
    struct Draw {
        Bits left;
        Letter last;
    };

    // Many places on a board have the same letters to play through, most often none or one.
    struct Memo {
        Key key;
        Int epoch;
        const LengthGroup* group;
        Index first, size;
    };

    Int draw_count(Int size) const { return first_of_size_[size + 1] - first_of_size_[size]; }

    // Whether the draws of this size are listed, and there are no more than `most`.
    bool has_draws(Int size, Int most) {
        while (largest_draw_ < size && !has_overflowed_) list_larger_draws();
        return size <= largest_draw_ && draw_count(size) <= most;
    }

    bool is_remembered(Key key) const {
        return memos_[key % kMemos].key == key && memos_[key % kMemos].epoch == epoch_;
    }

    void forget() {
        ++epoch_;
        used_ = 0;
    }

    void list_larger_draws() {
        const Int first = first_of_size_[largest_draw_], stop = first_of_size_[largest_draw_ + 1];
        Int end = stop;
        for (Int smaller = first; smaller < stop; ++smaller) {
            if (end + game_.letter_count > kMostDraws) {
                has_overflowed_ = true;
                return;
            }
            const Draw draw = draws_[smaller];
            const Bits blanks = draw.left & rack_.blanks();
            Bits tiles = draw.left ^ blanks;  // only those from the last letter on
            auto add = [&](Letter letter) {
                Bits own = tiles & rack_.tiles_of(letter);
                keys_[end] = keys_[smaller] + game_.index->key(letter);
                draws_[end++] = {(tiles | blanks) ^ lowest_bit(own ? own : blanks), letter};
                tiles ^= own;
            };
            if (blanks) {
                for (Int letter = draw.last; letter <= game_.letter_count; ++letter) add(static_cast<Letter>(letter));
            } else {
                while (tiles) add(rack_.first_letter(tiles));
            }
        }
        first_of_size_[++largest_draw_ + 1] = end;
    }

    const Game& game_;
    const Rack& rack_;
    Key* keys_;  // by draw
    Draw* draws_;
    Memo* memos_;
    Int room_;
    Index* numbers_;
    Int first_of_size_[kLargestRack + 2] = {};
    Int largest_draw_ = 0, used_ = 0, epoch_ = 0;
    bool has_overflowed_ = false;
};

}  // namespace words
