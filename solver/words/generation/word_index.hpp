// A word list, hashed so that anagrams lie together.
#pragma once

#include "words/generation/basics.hpp"

namespace words {

// Stands for some letters in any order: the sum of a random number for each (Zobrist hashing). So the key of a word
// is that of the tiles on the board plus that of the tiles from the rack.
using Key = Bits;

// The words of one length, in the order of their buckets.
class Shelf {
  public:
    Int size() const { return size_; }
    const Letter* word(Int number) const { return letters_ + number * length_; }

    // False for nearly every key that no word has, at the cost of one read.
    bool may_have(Key key) const { return (signature(key) & ~buckets_[key >> shift_].signatures) == 0; }

    // Waiting for memory is most of a search, so these two start the reads of `may_have` and `for_each_anagram` early.
    void prefetch_bucket(Key key) const { __builtin_prefetch(buckets_ + (key >> shift_)); }
    void prefetch_words(Key key) const { __builtin_prefetch(word(buckets_[key >> shift_].first)); }

    // Calls `visit` with the number of each word that has the key.
    template <class Visit>
    void for_each_anagram(Key key, Visit visit) const {
        const Bucket* bucket = buckets_ + (key >> shift_);
        for (Index number = bucket[0].first; number < bucket[1].first; ++number) {
            Key sum = 0;
            for (Int at = 0; at < length_; ++at) sum += letter_keys_[word(number)[at]];
            if (sum == key) visit(number);
        }
    }

  private:
    friend class WordIndex;

    struct Bucket {
        Index signatures;  // a Bloom filter of its keys
        Index first;
    };

    static Index signature(Key key) { return 1U << (key & 31) | 1U << (key >> 5 & 31); }
    Int bucket_count() const { return Int{1} << (64 - shift_); }

    // It is filled by a counting sort: `allocate`, `count` each key, `accumulate`, then `place` each word.
    void allocate(Heap& heap, Int length, const Key* letter_keys) {
        length_ = length;
        letter_keys_ = letter_keys;
        shift_ = __builtin_clzll(size_ | 2) + 1;
        buckets_ = heap.array<Bucket>(bucket_count() + 1);
        letters_ = heap.array<Letter>(size_ * length);
    }

    void count(Key key) {
        buckets_[key >> shift_].signatures |= signature(key);
        ++buckets_[key >> shift_].first;
    }

    void accumulate() {
        for (Int bucket = 0; bucket < bucket_count(); ++bucket) buckets_[bucket + 1].first += buckets_[bucket].first;
    }

    Letter* place(Key key) { return letters_ + --buckets_[key >> shift_].first * length_; }

    Int size_, length_, shift_;
    Bucket* buckets_;
    Letter* letters_;
    const Key* letter_keys_;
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
        shelves_ = heap_.array<Shelf>(longest + 1);
        if (scratch.is_exhausted() || heap_.is_exhausted()) return false;
        for (Int letter = 1; letter <= letter_count; ++letter) {
            letters[alphabet[letter - 1]] = static_cast<Letter>(letter);
            keys_[letter] = random_key(letter);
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
                if (is_spelled && length >= 2 && length <= longest) visit(shelves_[length], key, text + start);
            }
        };

        for_each_word([](Shelf& shelf, Key, const char32_t*) { ++shelf.size_; });
        for (Int length = 0; length <= longest; ++length) {
            shelves_[length].allocate(heap_, length, keys_);
            largest_shelf_ = larger(largest_shelf_, shelves_[length].size());
        }
        if (heap_.is_exhausted()) return false;
        for_each_word([](Shelf& shelf, Key key, const char32_t*) { shelf.count(key); });
        for (Int length = 0; length <= longest; ++length) shelves_[length].accumulate();
        for_each_word([&](Shelf& shelf, Key key, const char32_t* word) {
            Letter* placed = shelf.place(key);
            for (Int at = 0; at < shelf.length_; ++at) placed[at] = letters[word[at]];
        });
        return true;
    }

    Key key(Letter letter) const { return keys_[letter]; }
    const Shelf& shelf(Int length) const { return shelves_[length]; }
    Int largest_shelf() const { return largest_shelf_; }

  private:
    static constexpr Int kCodePoints = 0x110000;

    // SplitMix64.
    static Key random_key(Int seed) {
        Key key = seed * 0x9E3779B97F4A7C15;
        key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9;
        key = (key ^ key >> 27) * 0x94D049BB133111EB;
        return key ^ key >> 31;
    }

    Heap heap_;
    Key* keys_ = nullptr;
    Shelf* shelves_ = nullptr;
    Int largest_shelf_ = 0;
};

}  // namespace words
