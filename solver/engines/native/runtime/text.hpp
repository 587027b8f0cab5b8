// The methods of text. Those that depend on an alphabet know only ASCII.
#pragma once
#include "engines/native/runtime/lists.hpp"

namespace puzzle {

template <int N> INLINE Text text(const Char (&codes)[N]) { return viewing<Text>(const_cast<Char*>(codes), N); }
inline Text text_in(const Builder<Char>& made) { return viewing<Text>(made.items, made.size); }

inline Text ascii(const char* word) {
    Builder<Char> made;
    for (; *word; word++) made.push({static_cast<Byte>(*word)});
    return text_in(made);
}

inline Int ord(Char letter) { return letter.code; }

inline Char chr(Int code) {
    require(code >= 0 && code <= 0x10FFFF);
    if (code != static_cast<Letter>(code)) stop(Status::needs_wide_letters);
    return {static_cast<Letter>(code)};
}

inline bool is_space(Char letter) {
    const unsigned code = letter.code;
    if (code < 128) return (code >= 9 && code <= 13) || (code >= 28 && code <= 32);
    return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
           code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

inline bool is_between(Char letter, unsigned first, unsigned last) {
    if (letter.code >= 128) fail("a text method met a letter outside ASCII");
    return letter.code >= first && letter.code <= last;
}

inline bool is_small(Char letter) { return is_between(letter, 'a', 'z'); }
inline bool is_capital(Char letter) { return is_between(letter, 'A', 'Z'); }
inline bool is_digit(Char letter) { return is_between(letter, '0', '9'); }
inline Char lower(Char letter) { return {static_cast<Letter>(letter.code + (is_capital(letter) ? 32 : 0))}; }
inline Char upper(Char letter) { return {static_cast<Letter>(letter.code - (is_small(letter) ? 32 : 0))}; }
inline Char swapcase(Char letter) { return is_small(letter) ? upper(letter) : lower(letter); }

inline Text respelled(Text text, Char (*change)(Char)) {
    const auto made = blank<Text>(text.size);
    for (Int at = 0; at < text.size; at++) made[at] = change(text[at]);
    return made;
}

inline Text lower(Text text) { return respelled(text, lower); }
inline Text upper(Text text) { return respelled(text, upper); }
inline Text swapcase(Text text) { return respelled(text, swapcase); }

inline Int how_many(Text text, bool (*test)(Char)) {
    Int found = 0;
    for (const Char letter : text) found += test(letter);
    return found;
}

inline Int count_letters(Text text) { return how_many(text, is_small) + how_many(text, is_capital); }
inline bool isalpha(Text text) { return text.size && count_letters(text) == text.size; }
inline bool isdigit(Text text) { return text.size && how_many(text, is_digit) == text.size; }
inline bool isalnum(Text text) { return text.size && count_letters(text) + how_many(text, is_digit) == text.size; }
inline bool isspace(Text text) { return text.size && how_many(text, is_space) == text.size; }
inline bool islower(Text text) { return how_many(text, is_small) && !how_many(text, is_capital); }
inline bool isupper(Text text) { return how_many(text, is_capital) && !how_many(text, is_small); }

inline bool stands_at(Text text, Int at, Text wanted) {
    return at >= 0 && at + wanted.size <= text.size && equal_items<Char, Char>(wanted, {text.items + at, wanted.size});
}

inline bool startswith(Text text, Text start) { return stands_at(text, 0, start); }
inline bool endswith(Text text, Text end) { return stands_at(text, text.size - end.size, end); }
inline Text removeprefix(Text text, Text start) {
    return startswith(text, start) ? between(text, start.size, text.size) : text;
}
inline Text removesuffix(Text text, Text end) {
    return endswith(text, end) ? between(text, 0, text.size - end.size) : text;
}

// The places where `wanted` may start, for the methods that take a start and an end.
struct Starts {
    Int first, last;

    template <class A, class B>
    INLINE Starts(Text text, Text wanted, const A& start, const B& end)
        : first(bound(start).within(text.size, 0, text.size + 1, 0)),
          last(bound(end).within(text.size, 0, text.size, text.size) - wanted.size) {
        if (text.size > 256) spend(text.size);
    }
};

template <class A = Null, class B = Null>
inline Int find(Text text, Text wanted, const A& start = {}, const B& end = {}) {
    const Starts starts(text, wanted, start, end);
    for (Int at = starts.first; at <= starts.last; at++)
        if (stands_at(text, at, wanted)) return at;
    return -1;
}

template <class A, class B> inline Int rfind(Text text, Text wanted, const A& start, const B& end) {
    const Starts starts(text, wanted, start, end);
    for (Int at = starts.last; at >= starts.first; at--)
        if (stands_at(text, at, wanted)) return at;
    return -1;
}

template <class A, class B> inline Int count(Text text, Text wanted, const A& start, const B& end) {
    const Starts starts(text, wanted, start, end);
    Int found = 0;
    if (wanted.size == 1) return count(between<List<Char>>(text, starts.first, starts.last + 1), wanted[0]);
    for (Int at = starts.first; at <= starts.last; at++)
        if (stands_at(text, at, wanted)) {
            found++;
            at += greatest(wanted.size - 1, 0);
        }
    return found;
}

inline Int present(Int at) { return require(at >= 0), at; }

template <class A, class B> inline Int index(Text text, Text wanted, const A& start, const B& end) {
    return present(find(text, wanted, start, end));
}

template <class A, class B> inline Int rindex(Text text, Text wanted, const A& start, const B& end) {
    return present(rfind(text, wanted, start, end));
}

inline bool is_in(const Text& wanted, const Text& text) { return find(text, wanted) >= 0; }

inline bool is_stripped(Char letter, Text those) { return is_in(letter, those); }
inline bool is_stripped(Char letter, Null) { return is_space(letter); }

template <class Those> inline Text lstrip(Text text, Those those) {
    Int start = 0;
    while (start < text.size && is_stripped(text[start], those)) start++;
    return between(text, start, text.size);
}

template <class Those> inline Text rstrip(Text text, Those those) {
    while (text.size && is_stripped(text[text.size - 1], those)) text.size--;
    return text;
}

template <class Those> inline Text strip(Text text, Those those) { return lstrip(rstrip(text, those), those); }

[[gnu::noinline]] inline List<Text> split(Text text, Text separator) {
    require(separator.size > 0);
    Builder<Text> parts;
    Int start = 0;
    for (Int at; (at = find(text, separator, start)) >= 0; start = at + separator.size)
        parts.push(between(text, start, at));
    return parts.push(between(text, start, text.size)), parts.list();
}

[[gnu::noinline]] inline List<Text> split(Text text) {
    Builder<Text> words;
    for (Int at = 0, start = 0; at <= text.size; at++)
        if (at == text.size || is_space(text[at])) {
            if (at > start) words.push(between(text, start, at));
            start = at + 1;
        }
    return words.list();
}

inline Text join(Text separator, List<Text> parts) {
    if (!parts.size) return {};
    Int size = checked_size(separator.size, parts.size - 1), at = 0;
    for (const Text& each : parts) size = checked_size(size + each.size);
    const auto made = blank<Text>(size);
    for (const Text& each : parts) {
        if (&each != parts.items) at += (copy_items(made.items + at, separator.items, separator.size), separator.size);
        at += (copy_items(made.items + at, each.items, each.size), each.size);
    }
    return made;
}

inline Text join(Text separator, List<Char> parts) {
    if (!separator.size) return viewing<Text>(parts.items, parts.size);
    return join(separator, chunks(viewing<Text>(parts.items, parts.size), 1));
}

inline Text replace(Text text, Text old, Text replacement, Int most) {
    Builder<Char> made;
    for (Int at = 0; at <= text.size;) {
        spend(1);
        if (most != 0 && stands_at(text, at, old)) {
            made.append(replacement);
            if (most > 0) most--;
            at += old.size;
            if (old.size) continue;
        }
        if (at < text.size) made.push(text[at]);
        at++;
    }
    return text_in(made);
}

inline Text padding(Text text, Int width, const Char& fill) {
    return repeat(letters(fill), greatest(width, 0) - text.size);
}
inline Text ljust(Text text, Int width, Char fill) { return concatenate(text, padding(text, width, fill)); }
inline Text rjust(Text text, Int width, Char fill) { return concatenate(padding(text, width, fill), text); }

// Reads a sign and digits. Python reads the rarer spellings.
inline Int parse_digits(Text text, Int base) {
    constexpr char not_a_number[] = "a word is not an integer";
    const bool is_negative = text.size && text[0].code == '-';
    const bool has_sign = is_negative || (text.size && text[0].code == '+');
    const Text digits = between(text, has_sign ? 1 : 0, text.size);
    require(digits.size > 0, not_a_number);
    Int number = 0;
    for (const Char letter : digits) {
        const Int code = letter.code, small = code | 32;
        const Int digit = code >= '0' && code <= '9' ? code - '0' : small >= 'a' ? small - 'a' + 10 : base;
        require(digit < base, not_a_number);
        number = add(multiply(number, base), is_negative ? -digit : digit);
    }
    return number;
}

inline Int parse_int(Text text, Int base) {
    require(base >= 2 && base <= 36);
    static constexpr Spelling blanks = " \t\n\r";
    return parse_digits(strip(text, blanks.text()), base);
}

inline Int parse_int(Char letter, Int base) {
    return base == 10 && is_digit(letter) ? letter.code - '0' : parse_int(letters(letter), base);
}

inline Text text_of(Int number) {
    constexpr Int longest = 20;
    const auto made = blank<Text>(longest);
    Int at = longest;
    for (Bits rest = magnitude(number); rest || at == longest; rest /= 10)
        made[--at] = {static_cast<Letter>('0' + rest % 10)};
    if (number < 0) made[--at] = {'-'};
    return between(made, at, longest);
}

inline Text text_of(bool truth) { return ascii(truth ? "True" : "False"); }
inline Text text_of(Null) { return ascii("None"); }

inline Text text_of(Cell cell) {
    return join({},
                list_of<Text>({ascii("("), text_of(field<0>(cell)), ascii(", "), text_of(field<1>(cell)), ascii(")")}));
}

}  // namespace puzzle
