// The look-ups in a lexicon that a search makes at every state. Python lends the words once.
//
// Each stands in for the callback `Number`, and still makes it for text that is not plain letters from A to Z.
#pragma once
#include "engines/native/runtime/wire.hpp"

namespace puzzle {

constexpr Int alphabet_size = 26, longest_plain_word = 64;
constexpr Int every_length = 0;

// In order: the words of one length with nothing between them, or all the words, one a line.
RARE inline Text lent_words(Object lexicon, Int length) {
    require(send(Request::words, length, lexicon));
    return keep(Reader{true}.read<Text>(), lasting);
}

// From 0 for A or a. It is `alphabet_size` or more for any other sign.
INLINE unsigned letter_number(Char letter) { return (letter.code | 32U) - 'a'; }

inline bool is_plain_word(Text text, bool may_have_gaps) {
    for (const Char sign : text)
        if (letter_number(sign) >= alphabet_size && !(may_have_gaps && sign.code == '_')) return false;
    return text.size > 0 && text.size <= longest_plain_word;
}

// The words of one length. As in `values/words/lexicon.py`, a set of them has a bit for each word.
struct WordsOfLength {
    struct Having {
        Bits* blocks;
        Int first, end;  // the blocks outside these are empty
    };

    Text letters;
    Int length, count;
    Having* having;  // for each place and letter

    RARE void index() {
        const Int blocks = (count + 63) / 64, sets = length * alphabet_size;
        Bits* bits = lasting.take<Bits>(sets * blocks + 1);
        __builtin_memset(bits, 0, sets * blocks * sizeof(Bits));
        having = lasting.take<Having>(sets);
        for (Int set = 0; set < sets; set++) having[set] = {bits + set * blocks, blocks, 0};
        for (Int word = 0; word < count; word++)
            for (Int place = 0; place < length; place++)
                if (const Int letter = letter_number(letters[word * length + place]); letter < alphabet_size) {
                    Having& set = having[place * alphabet_size + letter];
                    set.blocks[word / 64] |= 1ULL << word % 64;
                    set.first = least(set.first, word / 64);
                    set.end = word / 64 + 1;
                }
    }

    template <class Action> INLINE void each_fitting(Text pattern, Action act) const {
        const Bits* demands[longest_plain_word];
        Int demand_count = 0, first = 0, end = (count + 63) / 64;
        for (Int place = 0; place < length; place++)
            if (pattern[place].code != '_') {
                const Having& set = having[place * alphabet_size + letter_number(pattern[place])];
                demands[demand_count++] = set.blocks;
                first = greatest(first, set.first);
                end = least(end, set.end);
            }
        spend(1 + greatest(end - first, 0));
        for (Int block = first; block < end; block++) {
            Bits fitting = ~0ULL;
            for (Int at = 0; at < demand_count; at++) fitting &= demands[at][block];
            for (; fitting; fitting &= fitting - 1)
                if (const Int word = 64 * block + __builtin_ctzll(fitting); word < count)
                    act(between(letters, word * length, (word + 1) * length));
        }
    }
};

struct LentLexicon {
    WordsOfLength by_length[longest_plain_word + 1];  // each has no `having` until it is first used
    Cached<Text> lines;
};

inline PerRun<Vector<LentLexicon*>> lent_lexicons;  // by handle

inline LentLexicon& lent(Object lexicon) {
    Vector<LentLexicon*>& all = *lent_lexicons.operator->();
    if (all.size <= lexicon.handle) all.pad(lexicon.handle + 1);
    if (!all[lexicon.handle]) *(all[lexicon.handle] = lasting.take<LentLexicon>(1)) = {};
    return *all[lexicon.handle];
}

inline const WordsOfLength& words_of_length(Object lexicon, Int length) {
    WordsOfLength& words = lent(lexicon).by_length[length];
    if (!words.having) {
        const Text letters = lent_words(lexicon, length);
        words = {letters, length, letters.size / length, nullptr};
        words.index();
    }
    return words;
}

template <int Number, class Result> Result words_matching(Object lexicon, Text pattern) {
    if (!is_plain_word(pattern, true)) return in_python<Number, Result>(lexicon, pattern);
    Builder<Text> found;
    words_of_length(lexicon, pattern.size).each_fitting(pattern, [&](Text word) { found.push(word); });
    return found.list();
}

inline bool has_plain_word(Object lexicon, Text word) {
    bool is_found = false;
    words_of_length(lexicon, word.size).each_fitting(word, [&](Text) { is_found = true; });
    return is_found;
}

template <int Number, class Result> Result has_word(Text word, Object lexicon) {
    return is_plain_word(word, false) ? has_plain_word(lexicon, word) : in_python<Number, Result>(word, lexicon);
}

template <int Number, class Result> Result lacks_word(Text word, Object lexicon) {
    return is_plain_word(word, false) ? !has_plain_word(lexicon, word) : in_python<Number, Result>(word, lexicon);
}

// A binary search among lines that are in order.
inline bool starts_a_line(Text lines, Text prefix) {
    for (Int low = 0, high = lines.size; low < high;) {
        Int start = (low + high) / 2, end = start;
        while (start > low && lines[start - 1].code != '\n') start--;
        while (end < high && lines[end].code != '\n') end++;
        const auto line = viewing<Text>(lines.items + start, end - start);
        if (startswith(line, prefix)) return true;
        if (less(line, prefix)) low = end + 1;
        else high = start;
    }
    return false;
}

template <int Number, class Result> Result starts_a_word(Object lexicon, Text prefix) {
    if (!is_plain_word(prefix, false)) return in_python<Number, Result>(lexicon, prefix);
    return memoised<Number, bool>(tuple(lexicon, prefix), [&] {
        Cached<Text>& lines = lent(lexicon).lines;
        if (!lines.is_ready) lines = {true, lent_words(lexicon, every_length)};
        return starts_a_line(lines.value, upper(prefix));
    });
}

}  // namespace puzzle
