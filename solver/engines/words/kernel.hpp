// The functions that `kernel.py` calls. Those that make something give null when there is no memory.
#pragma once

#include "engines/words/search.hpp"

#ifdef _WIN32
#define WORDS_EXPORT extern "C" __declspec(dllexport)
#else
#define WORDS_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace words {

WORDS_EXPORT WordIndex* new_index(const char32_t* text, Int text_size, const char32_t* alphabet, Int letter_count,
                                  Int longest) {
    auto* index = new WordIndex;
    if (index && index->build(text, text_size, alphabet, letter_count, longest)) return index;
    delete index;
    return nullptr;
}

WORDS_EXPORT void delete_index(WordIndex* index) { delete index; }

WORDS_EXPORT Search* new_search(const Game* game, Report* report) {
    auto* search = new Search(*game, *report);
    if (search && search->has_memory()) return search;
    delete search;
    return nullptr;
}

WORDS_EXPORT void delete_search(Search* search) { delete search; }

// Both give whether the search is over. `tiles` starts with a byte order mark, which is Python's quickest encoding.
WORDS_EXPORT int begin_search(Search* search, const Code* tiles, int held, int mode) {
    search->begin(tiles + 1, held, static_cast<Mode>(mode));
    return search->advance();
}

WORDS_EXPORT int resume_search(Search* search) { return search->advance(); }

}  // namespace words
