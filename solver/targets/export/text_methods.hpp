// The rarer methods of text, which compiled code otherwise leaves to Python. Those that need an alphabet know only
// ASCII.
#pragma once
#include "engines/native/runtime/convert.hpp"

namespace puzzle {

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

inline Text capitalize(Text text) {
    return concatenate(upper(between(text, 0, least(text.size, 1))), lower(between(text, 1, text.size)));
}

inline Text title(Text text) {
    const Text made = lower(text);
    for (Int at = 0; at < text.size; at++)
        if (!at || !is_small(lower(text[at - 1]))) made[at] = upper(made[at]);
    return made;
}

inline bool istitle(Text text) { return count_letters(text) && equal(title(text), text); }

inline bool isascii(Text text) {
    return how_many(text, [](Char letter) { return letter.code < 128; }) == text.size;
}

inline bool isprintable(Text text) {
    return how_many(text, [](Char letter) { return is_between(letter, ' ', '~'); }) == text.size;
}

inline bool isidentifier(Text text) {
    const Int underscores = count(text, Char{'_'});
    return text.size && !is_digit(text[0]) && count_letters(text) + how_many(text, is_digit) + underscores == text.size;
}

// `startswith` and `endswith`, with several texts to look for, or within a part.
template <bool AtEnd, class A, class B> bool is_edged(Text text, List<Text> edges, const A& start, const B& end) {
    for (const Text& edge : edges) {
        const Starts starts(text, edge, start, end);
        if (starts.first <= starts.last && stands_at(text, AtEnd ? starts.last : starts.first, edge)) return true;
    }
    return false;
}

template <bool AtEnd, class A, class B> bool is_edged(Text text, Text edge, const A& start, const B& end) {
    return is_edged<AtEnd>(text, List<Text>{&edge, 1}, start, end);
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

inline List<Text> split_up_to(Text text, Text separator, Int most) {
    const List<Text> all = split(text, separator);
    if (most < 0 || most >= all.size) return all;
    return concatenate(between(all, 0, most), list_of<Text>({join(separator, between(all, most, all.size))}));
}

inline List<Text> split_up_to(Text text, Null, Int most) {
    const List<Text> all = split(text);
    if (most < 0 || most >= all.size) return all;
    all[most] = between(text, all[most].items - text.items, text.size);
    return between(all, 0, most + 1);
}

inline Text mirrored(Text text) { return {reversed(text)}; }
inline Null mirrored(Null) { return {}; }

template <class Separator> List<Text> rsplit(Text text, Separator separator, Int most) {
    const List<Text> parts = reversed(split_up_to(mirrored(text), mirrored(separator), most));
    for (Text& each : parts) each = mirrored(each);
    return parts;
}

inline List<Text> splitlines(Text text, Int keeps_ends) {
    Builder<Text> lines;
    Int start = 0;
    for (Int at = 0; at < text.size; at++) {
        const unsigned code = text[at].code;
        const bool is_control = (code >= '\n' && code <= '\r') || (code >= 0x1C && code <= 0x1E);
        if (!is_control && code != 0x85 && code != 0x2028 && code != 0x2029) continue;
        const Int end = at;
        if (stands_at(text, at, ascii("\r\n"))) at++;
        lines.push(between(text, start, keeps_ends ? at + 1 : end));
        start = at + 1;
    }
    if (start < text.size) lines.push(between(text, start, text.size));
    return lines.list();
}

inline Text expandtabs(Text text, Int step) {
    Builder<Char> made;
    Int line_start = 0;
    for (const Char letter : text) {
        if (letter.code != '\t') made.push(letter);
        else if (step > 0) made.append(repeat(ascii(" "), step - (made.size - line_start) % step));
        if (letter.code == '\n' || letter.code == '\r') line_start = made.size;
    }
    return text_in(made);
}

// `maketrans` makes no use of the text that it is a method of.
inline Dict<Int, Int> maketrans(Text, Text from, Text to) {
    require(from.size == to.size, wrong_length);
    return dict_of(collect(counted(from.size, [=](Int at) { return tuple(ord(from[at]), ord(to[at])); })));
}

inline Dict<Int, Union<Null, Int>> maketrans(Text, Text from, Text to, Text dropped) {
    const auto nulls = fromkeys(maketrans({}, dropped, dropped).keys, Union<Null, Int>{});
    return merge(as<Dict<Int, Union<Null, Int>>>(maketrans({}, from, to)), nulls);
}

template <class V> Dict<Int, V> maketrans(Text, const Dict<Text, V>& table) {
    auto entry = [&](Int at) { return tuple(ord(as<Char>(table.keys[at])), table.items[at]); };
    return dict_of(collect(counted(table.keys.size, entry)));
}

template <class T> Text translated(const T& entry) {
    if constexpr (is_union<T>) return visit<Text>(entry, [](const auto& one) { return translated(one); });
    else if constexpr (is_number<T>) return as<Text>(chr(entry));
    else if constexpr (is_a<T, Kind::null>) return {};
    else return as<Text>(entry);
}

template <class K, class V> Text translate(Text text, const Dict<K, V>& table) {
    Builder<Char> made;
    for (const Char letter : text) {
        const Int at = place_of(table.keys, table.index, ord(letter));
        made.append(at < 0 ? letters(letter) : translated(table.items[at]));
    }
    return text_in(made);
}

}  // namespace puzzle
