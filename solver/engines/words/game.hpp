// What stays the same from one position to the next.
#pragma once

#include "engines/words/word_index.hpp"

namespace words {

// `kernel.py` declares the same fields. The caller keeps the arrays alive, and sees that no score can overflow.
struct Game {
    const WordIndex* index;
    const Int* letter_factors;  // by square, in reading order
    const Int* word_factors;
    const Int* starts;  // by square: whether the first play may go through it
    const Int* values;  // by code
    const Int* counts;  // by code; -1 for no limit
    Int width;
    Int height;
    Int is_symmetric;  // if so, first plays are found only across
    Int letter_count;
    Int rack_size;
    Int bingo;

    Int square_count() const { return width * height; }
    Int code_count() const { return 2 * letter_count + 2; }
};

}  // namespace words
