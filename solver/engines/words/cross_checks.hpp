// Checking the board against the word list: whether its runs are words, and which letters may go beside them.
#pragma once

#include "engines/words/board.hpp"
#include "engines/words/rack.hpp"

namespace words {

class CrossChecker {
  public:
    CrossChecker(Heap& heap, const Game& game, const Rack& rack, Board& board)
        : game_(game), rack_(rack), board_(board), memos_(heap.array<Memo>(kMemos)) {}

    // Cross-checks the gaps at both ends of the run after `origin`. Gives false if the run should be a word and is not.
    bool check_run(Int origin, Int& steps) {
        // A gap between two runs is checked with the first of them.
        if (!board_[origin].is_border() && !board_[origin - 1].tile) check_gap(origin - 1, steps);
        if (!board_[board_.gap_after(origin)].is_border()) check_gap(origin, steps);
        const Run& run = board_[origin].after;
        return run.length == 1 || recall(run.hash, [&] { return is_word(run.key, origin + 1, run.length, -1, 0); });
    }

    // Whether the letter may go on the spot, for when `fits` is not exact.
    bool accepts(Int spot, Letter letter) const {
        if (board_[spot].tile) return letter_of(board_[spot].tile) == letter;
        if (!board_[spot].is_crossed()) return true;
        Int gap = board_[spot].twin, origin = gap - 1;
        while (board_[origin].tile) --origin;
        const Run &before = board_[origin].after, &after = board_[gap].after;
        const Key key = before.key + game_.index->key(letter) + after.key;
        return is_word(key, origin + 1, before.length + 1 + after.length, gap, letter);
    }

  private:
    static constexpr Int kMemos = 1 << 12;

    // What is found does not depend on the rack, and most runs are short or were on the board a turn ago. So it is
    // kept from one position to the next.
    struct Memo {
        Bits hash;
        Bits result;
    };

    template <class Find> Bits recall(Bits hash, Find find) {
        Memo& memo = memos_[hash % kMemos];
        if (memo.hash != hash) memo = {hash, find()};
        return memo.result;
    }

    // For the gap that comes next after `origin`.
    void check_gap(Int origin, Int& steps) {
        const Int gap = board_.gap_after(origin);
        const Run &before = board_[origin].after, &after = board_[gap].after;
        const LetterSet fits = recall(scrambled(~before.hash) + after.hash, [&] { return fitting(origin, steps); });
        board_.cross(gap, fits, rack_.best_value_among(fits), before.points + after.points);
    }

    LetterSet fitting(Int origin, Int& steps) const {
        const Int gap = board_.gap_after(origin);
        const Run &before = board_[origin].after, &after = board_[gap].after;
        const Int length = before.length + 1 + after.length;
        const LengthGroup& group = game_.index->group(length);
        LetterSet fits = 0;
        steps += game_.letter_count;
        group.for_each_anagram(before.key + after.key, game_.index->keys(), game_.letter_count, [&](Index number) {
            if (matches(group.word(number), origin + 1, length, gap)) fits |= set_of(group.word(number)[before.length]);
            ++steps;
        });
        return fits;
    }

    // Whether the word agrees with the tiles from `start` on, apart from the empty spot `gap`.
    bool matches(const Letter* word, Int start, Int length, Int gap) const {
        bool is_match = true;
        for (Int at = 0; at < length; ++at) {
            is_match &= (word[at] == letter_of(board_[start + at].tile)) | (start + at == gap);
        }
        return is_match;
    }

    // Whether the tiles from `start` on are a word, with `letter` in the `gap` if that is not -1.
    bool is_word(Key key, Int start, Int length, Int gap, Letter letter) const {
        const LengthGroup& group = game_.index->group(length);
        bool is_found = false;
        group.for_each_anagram(key, [&](Index number) {
            const Letter* word = group.word(number);
            is_found |= matches(word, start, length, gap) && (gap < 0 || word[gap - start] == letter);
        });
        return is_found;
    }

    const Game& game_;
    const Rack& rack_;
    Board& board_;
    Memo* memos_;
};

}  // namespace words
