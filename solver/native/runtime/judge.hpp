// Reading a judge's input and printing its output. `judge/tokens.py` is the meaning, and has the messages.
#pragma once
#include "native/runtime/dice.hpp"

namespace puzzle {

struct Tokens {
    Text text;
    Int position;

    bool at_end() const {
        Int at = position;
        while (at < text.size && is_space(text[at])) at++;
        return at == text.size;
    }

    Text read_word() {
        while (position < text.size && is_space(text[position])) position++;
        const Int start = position;
        while (position < text.size && !is_space(text[position])) position++;
        return require(position > start), between(text, start, position);
    }

    Int read_int() { return parse_int(read_word(), 10); }

    // What is left of this line, or if that is blank the whole of the next.
    Text read_line() {
        Int start = position;
        if (start && text[start - 1].code != '\n') {
            while (start < text.size && is_space(text[start]) && text[start].code != '\n') start++;
            start += start < text.size && text[start].code == '\n';
        }
        require(start < text.size);
        Int end = start;
        while (end < text.size && text[end].code != '\n') end++;
        position = least(end + 1, text.size);
        return between(text, start, end);
    }

    List<Text> read_rest() {
        const Text rest = between(text, position, text.size);
        position = text.size;
        return split(rest);
    }

    Int here() const { return position; }

    bool goes_on_with(List<Text> words) const {
        Tokens ahead = *this;
        for (const Text& word : words)
            if (ahead.at_end() || !equal(ahead.read_word(), word)) return false;
        return true;
    }
};

inline Tokens tokens;
void forget_case();  // printed with the rules

template <class T, class F> void each_printed_item(const T& value, F act) {
    if constexpr (is_union<T>) visit<void>(value, [&](const auto& one) { each_printed_item(one, act); });
    else if constexpr (is_counted<T>) each_place<T::count>([&](auto i) { act(field<i.at>(value)); });
    else if constexpr (is_a<T, Kind::list, Kind::set>) {
        for (const auto& item : value) act(item);
    } else act(value);
}

template <class T> Text printed_line(const T& value) {
    if constexpr (is_union<T>) return visit<Text>(value, [](const auto& one) { return printed_line(one); });
    else if constexpr (is_text<T>) return as<Text>(value);
    else if constexpr (is_number<T> || is_a<T, Kind::null>) return text_of(value);
    else if constexpr (is_sequence<T> || is_a<T, Kind::set>) {
        Builder<Text> words;
        each_printed_item(value, [&](const auto& item) { words.push(printed_line(item)); });
        return join(ascii(" "), words.list());
    } else fail("only Python can print this value");
}

// Answers cases until one is the last, or is one that Python must look at: the end mark, or a case that fails.
// `next_case` reads one, and says whether it is to be answered.
// `from` is the position in the input, the number of the case there, and the number of the last case.
template <class Answer> Null judge(Text given, List<Int> from, bool (*next_case)(Int), Answer (*answer)()) {
    tokens = {given, from[0]};
    const Arena::Mark mark = scratch.mark();
    for (Int number = from[1]; number <= from[2]; number++) {
        spend(most_spent / 16);
        scratch.release(mark);
        per_case.clear();
        case_number++;
        forget_case();
        if (!next_case(number)) break;
        Builder<Text> lines;
        each_printed_item(answer(), [&](const auto& item) { lines.push(printed_line(item)); });
        send(Request::print, tokens.position, lines.list());
    }
    return {};
}

}  // namespace puzzle
