// Word lists and patterns in ASCII, which compiled code otherwise leaves to `values/words/`.
#pragma once
#include "engines/native/runtime/wire.hpp"

namespace puzzle {

// Equal objects share a handle. Its two low bits tell their kinds apart.
template <class T, int Tag> struct Objects {
    Pool descriptions;
    Vector<T> all;

    Object handle_of(const T& value) {
        Writer key{false};
        key.write(value);
        const Int number = descriptions.number_of(key.bytes.items, key.bytes.size);
        if (number == all.size) all.push(keep(value, lasting));
        return {4 * number + Tag};
    }

    T at(Object object) const { return all[object.handle / 4]; }
};

using Pattern = Tuple<Text, List<Int>, List<Set<Char>>>;  // its text, limits and sets
inline PerRun<Objects<Set<Text>, 1>> lexicons;
inline PerRun<Objects<Pattern, 2>> patterns;

inline Object lexicon(List<Text> given) {
    static constexpr Spelling marks = "'-.&";
    Builder<Text> words;
    for (const Text& each : given) {
        const Text word = upper(strip(each, Null{}));
        for (const Char letter : word) require(is_capital(letter) || is_digit(letter) || is_in(letter, marks.text()));
        if (word.size) words.push(word);
    }
    return lexicons->handle_of(set_of(words.list()));
}

inline List<Text> words_in(Object words) { return lexicons->at(words); }
inline Int word_total(Object words) { return words_in(words).size; }
inline bool is_word(Text word, Object words) { return is_in(upper(word), lexicons->at(words)); }

inline bool has_prefix(Object words, Text start) {
    const List<Text> all = words_in(words);
    const Text prefix = upper(start);
    const Int at = rank_in(all, prefix);
    return at < all.size && startswith(all[at], prefix);
}

inline Text mandatory_part(Text text) { return removesuffix(removeprefix(text, ascii("*")), ascii("*")); }

inline Object pattern(Text text, List<Int> limits, List<List<Char>> sets) {
    text = upper(text);
    require(text.size && count(text, Char{'*'}) == limits.size && count(text, Char{'#'}) == sets.size);
    for (const Char sign : mandatory_part(text)) require(sign.code == '_' || sign.code == '#' || is_capital(sign));
    for (const Int limit : limits) require(limit >= 0);
    return patterns->handle_of(tuple(text, limits, collect(counted(sets.size, [=](Int at) {
                                         const Text letters = upper(viewing<Text>(sets[at].items, sets[at].size));
                                         require(count_letters(letters) == letters.size);
                                         return set_of<Char>(letters);
                                     }))));
}

inline Text mandatory(Object pattern) { return mandatory_part(field<0>(patterns->at(pattern))); }
inline Int min_length(Object pattern) { return mandatory(pattern).size; }

inline List<Int> placements(Object pattern, Text word) {
    const Pattern parts = patterns->at(pattern);
    const Text text = field<0>(parts), section = mandatory_part(text);
    const Int left = text.size > 1 && text[0].code == '*' ? item(field<1>(parts), 0) : 0;
    const Int right = text[text.size - 1].code == '*' ? item(field<1>(parts), -1) : 0, spare = word.size - section.size;
    Builder<Int> found;
    if (count_letters(word) < word.size) return {};
    for (Int lead = least(spare, left); lead >= 0 && spare - lead <= right; lead--) {
        bool fits = true;
        for (Int at = 0, set = 0; fits && at < section.size; at++) {
            const Char letter = upper(word[lead + at]), sign = section[at];
            fits = sign.code == '#' ? is_in(letter, field<2>(parts)[set++]) : sign.code == '_' || equal(sign, letter);
        }
        if (fits) found.push(-lead);
    }
    return found.list();
}

inline bool matches(Object pattern, Text word) { return placements(pattern, word).size; }

// The rack must supply each letter that the pattern does not.
inline bool can_spell(Text word, Text section, Text rack) {
    Int supply[128] = {}, blanks = 0;
    for (const Char tile : rack) {
        if (is_space(tile)) continue;
        require(tile.code == '?' || is_capital(upper(tile)));
        if (tile.code == '?') blanks++;
        else supply[upper(tile).code]++;
    }
    for (const Char sign : section) supply[sign.code]++;
    for (const Char letter : word)
        if (--supply[letter.code] < 0) blanks--;
    return blanks >= 0;
}

template <class Rack> List<Text> matching(Object words, Object pattern, Rack rack) {
    if constexpr (is_text<Rack>) can_spell({}, {}, rack);  // a faulty rack is an error even if no word fits
    const List<Text> all = words_in(words);
    Builder<Text> found;
    Turn turn;
    for (const Text& word : all) {
        bool fits = matches(pattern, word);
        if constexpr (is_text<Rack>) fits = fits && can_spell(word, mandatory(pattern), rack);
        if (fits) found.push(word);
        turn.end(found.room);
    }
    return found.list();
}

template <class Rack> List<Text> matching(Object words, Text text, Rack rack) {
    return matching(words, pattern(text, {}, {}), rack);
}

inline Set<Text> compatible(Object words, Text text) {
    const Int place = index(text, Char{'#'});
    require(count(text, Char{'#'}) == 1);
    const List<Text> found = matching(words, with_item(text, place, Char{'_'}), Null{});
    return set_of(collect(counted(found.size, [=](Int at) { return between(found[at], place, place + 1); })));
}

}  // namespace puzzle
