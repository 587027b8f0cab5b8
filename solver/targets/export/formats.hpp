// Tables, f-string fields and the rarer methods of text, which compiled code otherwise leaves to Python.
#pragma once
#include "engines/native/runtime/convert.hpp"

namespace puzzle {

using Token = Union<Null, bool, Int, Text>;

inline Token typed(Text word) {
    if (equal(word, ascii("null"))) return {};
    if (equal(word, ascii("true")) || equal(word, ascii("false"))) return as<Token>(word.size == 4);
    const Text digits = removeprefix(word, ascii("-"));
    bool is_integer = digits.size && (digits[0].code != '0' || word.size == 1);
    for (const Char letter : digits) is_integer &= letter.code >= '0' && letter.code <= '9';
    return is_integer ? as<Token>(parse_int(word, 10)) : as<Token>(word);
}

inline List<Int> table_row(List<Int> numbers) { return numbers; }

inline List<Token> table_row(List<Text> words) {
    return collect(counted(words.size, [=](Int at) { return typed(words[at]); }));
}

inline List<Token> table_row(Text row) { return table_row(split(row)); }

template <class T, class R> List<List<T>> table(R given) {
    const auto rows = rows_given(given);
    Builder<List<T>> made;
    for (const auto& row : rows)
        if (const auto cells = table_row(row); cells.size) made.push(cells);
    return made.list();
}

template <class T> Text quoted(const T& value) {
    if constexpr (is_union<T>) return visit<Text>(value, [](const auto& one) { return quoted(one); });
    else if constexpr (is_number<T> || is_a<T, Kind::null, Kind::cell>) return text_of(value);
    else if constexpr (is_same<T, Real>) return text_of_real(value);
    else if constexpr (is_a<T, Kind::direction>) return name_of(value);
    else if constexpr (is_text<T>) {
        const Text plain = as<Text>(value);
        for (const Char letter : plain)
            if (letter.code < ' ' || letter.code > '~' || letter.code == '\\' || letter.code == '\'')
                fail("a text in quotes has a letter that needs an escape");
        return join(plain, list_of<Text>({ascii("'"), ascii("'")}));
    } else if constexpr (is_sequence<T> || is_a<T, Kind::set>) {
        Builder<Text> parts;
        if constexpr (is_counted<T>) each_place<T::count>([&](auto i) { parts.push(quoted(field<i.at>(value))); });
        else
            for (const auto& item : value) parts.push(quoted(item));
        constexpr bool is_set = is_a<T, Kind::set>;
        if (is_set && !parts.size) return ascii("set()");
        const Text ends[] = {ascii(is_set ? "{" : "("), ascii(is_set ? "}" : parts.size == 1 ? ",)" : ")")};
        return join(join(ascii(", "), parts.list()), list_of(ends));
    } else fail();
}

// `signs` leading letters stay to the left of the padding, as `=` asks.
inline Text aligned(Text text, Int width, Char fill, unsigned side, Int signs = 0) {
    const Text spare = padding(text, width, fill);
    const Int left = side == '<' ? 0 : side == '^' ? spare.size / 2 : spare.size, kept = side == '=' ? signs : 0;
    return join({}, list_of<Text>({between(text, 0, kept), between(spare, 0, left), between(text, kept, text.size),
                                   between(spare, left, spare.size)}));
}

inline Text zfill(Text text, Int width) {
    const bool has_sign = text.size && (text[0].code == '-' || text[0].code == '+');
    return aligned(text, width, {'0'}, '=', has_sign ? 1 : 0);
}

inline Text center(Text text, Int width, Char fill) {
    const Int spare = greatest(width - text.size, 0);
    return ljust(rjust(text, text.size + spare / 2 + (spare & width & 1), fill), width, fill);
}

// The fields of a format, as `targets/export/stand_ins.py` has read them.
inline Text formatted(Int number, Char fill, Int side, Int width, Int type) {
    const Bits base = type == 'b' ? 2 : type == 'o' ? 8 : type == 'x' || type == 'X' ? 16 : 10;
    Builder<Char> digits;
    for (Bits rest = magnitude(number); rest || !digits.size; rest /= base)
        digits.push({static_cast<Letter>(rest % base + (rest % base < 10 ? '0' : type == 'x' ? 'a' - 10 : 'A' - 10))});
    if (number < 0) digits.push({'-'});
    const List<Char> letters = reversed(digits.list());
    return aligned(viewing<Text>(letters.items, letters.size), width, fill, side, number < 0 ? 1 : 0);
}

inline Text formatted(Text text, Char fill, Int side, Int width, Int) { return aligned(text, width, fill, side); }

// `sign` is what stands before a number that is not negative: `+`, a space, or `-` for nothing.
inline Text formatted_real(Real number, Char fill, Int side, Int width, Int type, Int sign, Int precision) {
    const char format[] = {'%', sign == '-' ? '0' : static_cast<char>(sign), '.',
                           '*', type == '%' ? 'f' : static_cast<char>(type), 0};
    Text digits = printed(format, precision, type == '%' ? 100 * number : number);
    if (type == '%') digits = concatenate(digits, ascii("%"));
    return aligned(digits, width, fill, side, digits[0].code < '0' ? 1 : 0);
}

inline Text capitalize(Text text) {
    return concatenate(upper(between(text, 0, least(text.size, 1))), lower(between(text, 1, text.size)));
}

inline Tuple<Text, Text, Text> parted(Text text, Text middle, Int at) {
    return tuple(between(text, 0, at), middle, between(text, at + middle.size, text.size));
}

inline Tuple<Text, Text, Text> partition(Text text, Text separator) {
    require(separator.size > 0);
    const Int at = find(text, separator);
    return at < 0 ? parted(text, {}, text.size) : parted(text, separator, at);
}

inline Tuple<Text, Text, Text> rpartition(Text text, Text separator) {
    require(separator.size > 0);
    const Int at = rfind(text, separator, Null{}, Null{});
    return at < 0 ? parted(text, {}, 0) : parted(text, separator, at);
}

}  // namespace puzzle
