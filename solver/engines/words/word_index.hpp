// A word list, hashed so that anagrams lie together.
#pragma once

#include "engines/words/basics.hpp"

namespace words {

// Stands for some letters in any order: the sum of a random number for each (Zobrist hashing). So the key of a word
// is that of the tiles on the board plus that of the tiles from the rack. Equal keys are taken to mean
// equal letters, which is wrong for one pair in 2^64.
using Key = Bits;

// The words of one length, in the order of their buckets.
class LengthGroup {
  public:
    Int size() const { return size_; }
    const Letter* word(Int number) const { return record(number) + kKeyLetters; }

    // Starts the read that looking up the key begins with.
    void prefetch(Key key) const { __builtin_prefetch(&bucket(key)); }

    // Calls `visit` with the number of each word that has the key.
    template <class Visit> void for_each_anagram(Key key, Visit visit) const {
        for (Index number = bucket(key).first, stop = (&bucket(key))[1].first; number < stop; ++number) {
            Key own;
            __builtin_memcpy(&own, record(number), sizeof own);
            if (own == key) visit(number);
        }
    }

    // The same for `base` plus each of the `keys`, few of which make a word.
    template <class Visit> void for_each_anagram(Key base, const Key* keys, Int count, Visit visit) const {
        for (; count > 0; keys += 64, count -= 64) {
            // With no branch to mispredict and no store in this loop, its reads overlap.
            Bits likely = 0;
            for (Int bit = 0; bit < 64 && bit < count; ++bit) likely |= Bits{may_have(base + keys[bit])} << bit;
            for (Bits bits = likely; bits; bits &= bits - 1) {
                __builtin_prefetch(record(bucket(base + keys[__builtin_ctzll(bits)]).first));
            }
            for (; likely; likely &= likely - 1) for_each_anagram(base + keys[__builtin_ctzll(likely)], visit);
        }
    }

  private:
    friend class WordIndex;

    struct Bucket {
        Index signatures;  // a Bloom filter of its keys
        Index first;
    };

    // A record is a word's key and then its letters, so that one read from memory brings both.
    static constexpr Int kKeyLetters = sizeof(Key) / sizeof(Letter);
    Letter* record(Int number) const { return records_ + number * (kKeyLetters + length_); }

    Bucket& bucket(Key key) const { return buckets_[key >> shift_]; }
    bool may_have(Key key) const { return (signature(key) & ~bucket(key).signatures) == 0; }
    static Index signature(Key key) { return 1U << (key & 31) | 1U << (key >> 5 & 31); }
    Int bucket_count() const { return Int{1} << (64 - shift_); }

    // It is filled by a counting sort: `allocate`, `count` each key, `accumulate`, then `place` each word.
    void allocate(Heap& heap, Int length) {
        length_ = length;
        shift_ = __builtin_clzll(size_ | 2) + 1;
        buckets_ = heap.array<Bucket>(bucket_count() + 1);
        records_ = heap.array<Letter>(size_ * (kKeyLetters + length));
    }

    void count(Key key) {
        bucket(key).signatures |= signature(key);
        ++bucket(key).first;
    }

    void accumulate() {
        for (Int at = 0; at < bucket_count(); ++at) buckets_[at + 1].first += buckets_[at].first;
    }

    // Gives where the letters go.
    Letter* place(Key key) {
        Letter* placed = record(--bucket(key).first);
        __builtin_memcpy(placed, &key, sizeof key);
        return placed + kKeyLetters;
    }

    Int size_, length_, shift_;
    Bucket* buckets_;
    Letter* records_;
};

// Never changes once it is built, so threads share it.
class WordIndex : public Allocated {
  public:
    // `text` has a line for each word, and `alphabet` the character of each letter in turn. Words that the alphabet
    // cannot spell, or that have fewer than two letters or more than `longest`, are left out.
    bool build(const char32_t* text, Int text_size, const char32_t* alphabet, Int letter_count, Int longest) {
        Heap scratch;
        auto* letters = scratch.array<Letter>(kCodePoints);
        keys_ = heap_.array<Key>(letter_count + 1);
        groups_ = heap_.array<LengthGroup>(longest + 1);
        if (scratch.is_exhausted() || heap_.is_exhausted()) return false;
        for (Int letter = 1; letter <= letter_count; ++letter) {
            letters[alphabet[letter - 1]] = static_cast<Letter>(letter);
            keys_[letter] = scrambled(letter * 0x9E3779B97F4A7C15);
        }
        auto for_each_word = [&](auto visit) {
            for (Int start = 0, stop = 0; start < text_size; start = ++stop) {
                Key key = 0;
                bool is_spelled = true;
                for (; stop < text_size && text[stop] != '\n'; ++stop) {
                    is_spelled &= letters[text[stop]] != 0;
                    key += keys_[letters[text[stop]]];
                }
                Int length = stop - start;
                if (is_spelled && length >= 2 && length <= longest) visit(groups_[length], key, text + start);
            }
        };

        for_each_word([](LengthGroup& group, Key, const char32_t*) { ++group.size_; });
        for (Int length = 0; length <= longest; ++length) {
            groups_[length].allocate(heap_, length);
            largest_group_ = larger(largest_group_, groups_[length].size());
        }
        if (heap_.is_exhausted()) return false;
        for_each_word([](LengthGroup& group, Key key, const char32_t*) { group.count(key); });
        for (Int length = 0; length <= longest; ++length) groups_[length].accumulate();
        for_each_word([&](LengthGroup& group, Key key, const char32_t* word) {
            Letter* placed = group.place(key);
            for (Int at = 0; at < group.length_; ++at) placed[at] = letters[word[at]];
        });
        return true;
    }

    Key key(Letter letter) const { return keys_[letter]; }
    const Key* keys() const { return keys_ + 1; }  // of every letter
    const LengthGroup& group(Int length) const { return groups_[length]; }
    Int largest_group() const { return largest_group_; }

  private:
    static constexpr Int kCodePoints = 0x110000;

    Heap heap_;
    Key* keys_ = nullptr;
    LengthGroup* groups_ = nullptr;
    Int largest_group_ = 0;
};

}  // namespace words
