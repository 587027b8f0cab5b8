// Reading a judge's input and printing its output. `queries/judge/tokens.py` defines it, and words the errors.
#pragma once
#include "engines/native/runtime/dice.hpp"

namespace puzzle {

struct Tokens {
    static constexpr char too_short[] = "the input ends too soon";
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
        return require(position > start, too_short), between(text, start, position);
    }

    Int read_int() { return parse_digits(read_word(), 10); }

    // What is left of this line, or if that is blank the whole of the next.
    Text read_line() {
        Int start = position;
        if (start && text[start - 1].code != '\n') {
            while (start < text.size && is_space(text[start]) && text[start].code != '\n') start++;
            if (start < text.size && text[start].code == '\n') start++;
        }
        require(start < text.size, too_short);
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

    // The next lines that are not blank, up to one that is.
    List<Text> read_group() {
        const Int before = position, word = read_word().size;
        Int start = position - word;
        while (start > before && text[start - 1].code != '\n') start--;
        if (start && text[start - 1].code != '\n') start = position - word;
        Builder<Text> lines;
        for (Int end = start; start < text.size; start = end = least(end + 1, text.size)) {
            while (end < text.size && text[end].code != '\n') end++;
            const Text line = rstrip(between(text, start, end), Null{});
            if (!line.size) break;
            lines.push(line);
        }
        return position = start, lines.list();
    }

    List<List<Text>> read_groups() {
        Builder<List<Text>> groups;
        while (!at_end()) groups.push(read_group());
        return groups.list();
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
    else if constexpr (is_same<T, Real>) return text_of_real(value);
    else if constexpr (is_sequence<T> || is_a<T, Kind::set>) {
        Builder<Text> words;
        each_printed_item(value, [&](const auto& item) { words.push(printed_line(item)); });
        return join(ascii(" "), words.list());
    } else if constexpr (is_a<T, Kind::dict> && !has_python) return quoted(value);
    else fail("only Python can print this value");
}

template <class T> List<Text> printed_lines(const T& value) {
    Builder<Text> lines;
    each_printed_item(value, [&](const auto& item) { lines.push(printed_line(item)); });
    return lines.list();
}

// Answers the cases from `first` to `last`, and gives the lines of each to `print`.
// `next_case` reads one, and says whether it is to be answered.
template <class Answer, class Print>
void each_case(Int first, Int last, bool (*next_case)(Int), Answer (*answer)(), Print print) {
    const Arena::Mark mark = scratch.mark();
    for (Int number = first; number <= last; number++) {
        spend(most_spent / 16);
        scratch.release(mark);
        per_case.clear();
        case_number++;
        forget_case();
        if (!next_case(number)) break;
        print(printed_lines(answer()));
    }
}

// Stops at a case that Python must look at: the end mark, or one that fails.
// `from` is the position in the input, the number of the case there, and the number of the last case.
// Each case's lines and kept values are sent at once. The result is an empty list, whose type tells how to read them.
template <class Answer, class Kept>
auto judge(Text given, List<Int> from, bool (*next_case)(Int), Answer (*answer)(), Kept (*kept)()) {
    tokens = {given, from[0]};
    each_case(from[1], from[2], next_case, answer,
              [&](List<Text> lines) { send(Request::print, tokens.position, tuple(lines, kept())); });
    return List<Tuple<List<Text>, Kept>>{};
}

}  // namespace puzzle
