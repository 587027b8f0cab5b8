// Tables, quoted values and f-string fields, which compiled code otherwise leaves to Python.
#pragma once
#include "targets/export/text_methods.hpp"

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

inline Text digits_of(Bits number, Bits base, Int first_letter = 'a') {
    const auto made = blank<Text>(64);
    Int at = made.size;
    for (; number || at == made.size; number /= base) {
        const auto digit = static_cast<Int>(number % base);
        made[--at] = {static_cast<Letter>(digit < 10 ? '0' + digit : first_letter + digit - 10)};
    }
    return between(made, at, made.size);
}

inline Text quoted_text(Text plain) {
    const bool uses_double = is_in(Char{'\''}, plain) && !is_in(Char{'"'}, plain);
    const Char quote = {static_cast<Letter>(uses_double ? '"' : '\'')};
    Builder<Char> made;
    made.push(quote);
    for (const Char letter : plain) {
        const unsigned code = letter.code;
        if (code == quote.code || code == '\\') made.push({'\\'});
        if (is_between(letter, ' ', '~')) made.push(letter);
        else if (code == '\n' || code == '\r' || code == '\t')
            made.append(ascii(code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t"));
        else made.append(ascii(code < 16 ? "\\x0" : "\\x")), made.append(digits_of(code, 16));
    }
    return made.push(quote), text_in(made);
}

inline Text enclosed(const char* opening, List<Text> parts, const char* closing) {
    return join(join(ascii(", "), parts), list_of<Text>({ascii(opening), ascii(closing)}));
}

template <class T> Text quoted(const T& value) {
    Builder<Text> parts;
    if constexpr (is_union<T>) return visit<Text>(value, [](const auto& one) { return quoted(one); });
    else if constexpr (is_number<T> || is_a<T, Kind::null, Kind::cell>) return text_of(value);
    else if constexpr (is_same<T, Real>) return text_of_real(value);
    else if constexpr (is_a<T, Kind::direction>) return name_of(value);
    else if constexpr (is_text<T>) return quoted_text(letters(value));
    else if constexpr (is_a<T, Kind::dict>) {
        for (Int at = 0; at < value.keys.size; at++)
            parts.push(join(ascii(": "), list_of<Text>({quoted(value.keys[at]), quoted(value.items[at])})));
        return enclosed("{", parts.list(), "}");
    } else if constexpr (is_sequence<T> || is_a<T, Kind::set>) {
        if constexpr (is_counted<T>) each_place<T::count>([&](auto i) { parts.push(quoted(field<i.at>(value))); });
        else
            for (const auto& item : value) parts.push(quoted(item));
        if constexpr (is_a<T, Kind::set>) return parts.size ? enclosed("{", parts.list(), "}") : ascii("set()");
        else return enclosed("(", parts.list(), parts.size == 1 ? ",)" : ")");
    } else fail();
}

// The format of an f-string's field: `[[fill]side][sign][#][0][width][grouping][.precision][type]`. What is left out is
// 0.
struct Format {
    static constexpr char unfit[] = "a format does not fit its value";
    Text rest;
    Char fill = {' '};
    unsigned side = 0, sign, prefix, grouping, type;
    Int width, precision = -1;

    RARE Format(Text spelled, bool is_of_number) : rest(spelled) {
        const bool has_fill = rest.size > 1 && is_in(rest[1], ascii("<>^="));
        if (has_fill) fill = rest[0], rest = between(rest, 1, rest.size);
        side = take("<>^="), sign = take("+- "), prefix = take("#");
        if (!has_fill && take("0")) fill = {'0'}, side = side || !is_of_number ? side : '=';
        if (!side) side = is_of_number ? U'>' : U'<';
        width = take_number(0), grouping = take(",_");
        if (take(".")) precision = take_number(-1), require(precision >= 0, unfit);
        type = take(is_of_number ? "bcdnoxXeEfFgG%" : "s");
        require(!rest.size, unfit);
    }

    // The next letter, if it is one of these.
    unsigned take(const char* those) {
        if (!rest.size || !is_in(rest[0], ascii(those))) return 0;
        return rest.size--, rest.items++->code;
    }

    Int take_number(Int otherwise) {
        Int number = -1;
        while (const unsigned digit = take("0123456789")) number = checked_size(greatest(number, 0), 10) + digit - '0';
        return number < 0 ? otherwise : number;
    }

    // A number from its parts. Zeros that fill the width are grouped like its other digits.
    Text number(bool is_negative, Text start, Text whole, Text tail, Int group) const {
        if (is_negative || (sign && sign != '-'))
            start = concatenate(ascii(is_negative ? "-" : sign == '+' ? "+" : " "), start);
        const Int least_size = side == '=' && fill.code == '0' ? width - start.size - tail.size : 0;
        Builder<Char> backwards;
        for (Int at = 0; at < whole.size || backwards.size < least_size; at++) {
            if (grouping && at && at % group == 0) backwards.push({static_cast<Letter>(grouping)});
            backwards.push(at < whole.size ? whole[whole.size - 1 - at] : Char{'0'});
        }
        const Text digits = {reversed(backwards.list())};
        return aligned(concatenate(concatenate(start, digits), tail), width, fill, side, start.size);
    }
};

inline Text formatted(Text text, Text spelled) {
    const Format format(spelled, false);
    require(!format.sign && !format.prefix && !format.grouping && format.side != '=', Format::unfit);
    const Int size = format.precision < 0 ? text.size : least(text.size, format.precision);
    return aligned(between(text, 0, size), format.width, format.fill, format.side);
}

inline Text formatted(Int number, Text spelled) {
    const Format format(spelled, true);
    const unsigned type = format.type ? format.type : 'd';
    const Bits base = type == 'b' ? 2 : type == 'o' ? 8 : (type | 32) == 'x' ? 16 : 10;
    const bool is_plain_number = type == 'n' || (type == 'c' && !format.sign && !format.prefix);
    const bool is_known = type == 'd' || (base != 10 ? format.grouping != ',' : is_plain_number && !format.grouping);
    require(is_known && format.precision < 0, Format::unfit);
    if (type == 'c') return format.number(false, {}, as<Text>(chr(number)), {}, 1);
    const char prefix[] = {'0', static_cast<char>(type), 0};
    const Text digits = digits_of(magnitude(number), base, type == 'X' ? 'A' : 'a');
    return format.number(number < 0, ascii(format.prefix && base != 10 ? prefix : ""), digits, {}, base == 10 ? 3 : 4);
}

inline Text formatted(bool truth, Text spelled) {
    return spelled.size ? formatted(Int{truth}, spelled) : text_of(truth);
}

template <class T> Text formatted_whole(const T& value, Text spelled) { return formatted(quoted(value), spelled); }

inline Text formatted(Real number, Text spelled) {
    if (!spelled.size) return text_of_real(number);
    const Format format(spelled, true);
    const bool is_percentage = format.type == '%';
    require(is_in(Char{static_cast<Letter>(format.type)}, ascii("eEfFgG%")), "a real's format needs a type, such as f");
    // C ignores a `0` flag where there is no width.
    const char in_c[] = {'%', format.prefix ? '#' : '0', '.', '*', is_percentage ? 'f' : static_cast<char>(format.type),
                         0};
    const Real size = absolute_real(is_percentage ? 100 * number : number);
    const Text digits = printed(in_c, format.precision < 0 ? 6 : format.precision, size);
    Int whole = 0;
    while (whole < digits.size && is_digit(digits[whole])) whole++;
    const Text tail = concatenate(between(digits, whole, digits.size), ascii(is_percentage ? "%" : ""));
    return format.number(__builtin_signbit(number), {}, between(digits, 0, whole), tail, 3);
}

}  // namespace puzzle
