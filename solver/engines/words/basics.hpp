// Integers, letters and memory for the word kernel, which is built with no standard headers.
#pragma once

namespace words {

using Size = __SIZE_TYPE__;
using Int = __INT64_TYPE__;
using Bits = __UINT64_TYPE__;
using Index = __UINT32_TYPE__;

// A tile, coded as in `tile_sets.py`: 0 for none, 1 for a blank on a rack, twice a letter, and one more for a blank
// played as that letter.
using Code = __UINT16_TYPE__;
// Counts from 1. Letter 0 is the blank.
using Letter = __UINT16_TYPE__;

constexpr Code kHeldBlank = 1;
constexpr Letter letter_of(Code tile) { return static_cast<Letter>(tile >> 1); }
constexpr Code tile_of(Letter letter) { return static_cast<Code>(letter << 1); }

// Letters 64 apart share a bit, so with a larger alphabet a set may seem to hold letters that it does not.
using LetterSet = Bits;
constexpr Int kLettersInSet = 64;
constexpr LetterSet kEveryLetter = ~LetterSet{0};
constexpr LetterSet set_of(Letter letter) { return LetterSet{1} << (letter & (kLettersInSet - 1)); }

constexpr Int larger(Int a, Int b) { return a > b ? a : b; }
constexpr Bits lowest_bit(Bits bits) { return bits & -bits; }

// The finalizer of SplitMix64.
constexpr Bits scrambled(Bits bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

extern "C" void* calloc(Size count, Size size) noexcept;
extern "C" void free(void* block) noexcept;

// Hands out zeroed arrays that last as long as it does. Check `is_exhausted` before touching them.
class Heap {
  public:
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() {
        while (Block* block = last_) {
            last_ = block->previous;
            free(block);
        }
    }

    template <class T> T* array(Int count) {
        auto* block = static_cast<Block*>(calloc(1, sizeof(Block) + count * sizeof(T)));
        if (!block) {
            is_exhausted_ = true;
            return nullptr;
        }
        block->previous = last_;
        last_ = block;
        return reinterpret_cast<T*>(block + 1);
    }

    bool is_exhausted() const { return is_exhausted_; }

  private:
    struct Block {
        Block* previous;
    };

    Block* last_ = nullptr;
    bool is_exhausted_ = false;
};

// The base of what Python holds a pointer to. `new` gives null when there is no memory.
struct Allocated {
    static void* operator new(Size size) noexcept { return calloc(1, size); }
    static void operator delete(void* block) noexcept { free(block); }
};

}  // namespace words
