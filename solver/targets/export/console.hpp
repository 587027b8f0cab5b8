// An export's input and output, in UTF-8. `base/files.py` reads text in the same way.
#pragma once
#include "engines/native/runtime/judge.hpp"

namespace puzzle {

// Nothing writes to a constant, so reading its letters as another type is safe.
template <int N> INLINE Text text(const char32_t (&codes)[N]) {
    return viewing<Text>(reinterpret_cast<Char*>(const_cast<char32_t*>(codes)), N - 1);
}

inline Int read_bytes(Byte* to, Int most);
inline void write_bytes(const Byte* from, Int size);
inline void finish_output();

RARE inline Text whole_input() {
    constexpr Int stretch = 1 << 16;
    constexpr char not_utf8[] = "the input is not UTF-8 text";
    Vector<Byte> bytes;
    for (Int got = stretch; got == stretch; bytes.size += got - stretch)
        got = read_bytes(&bytes.extend(stretch), stretch);
    Text all = viewing<Text>(lasting.take<Char>(bytes.size), 0);
    for (Int at = 0; at < bytes.size;) {
        unsigned code = bytes[at++];
        if (code >= 0x80) {
            const int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
            if (code < 0xC2 || code > 0xF4 || at + more > bytes.size) fail(not_utf8);
            code &= 0x3F >> more;
            for (int each = 0; each < more; each++) {
                if (bytes[at] >> 6 != 2) fail(not_utf8);
                code = code << 6 | (bytes[at++] & 0x3F);
            }
            if (code == 0xFEFF && at == 3) continue;
        } else if (code == '\r') {
            code = '\n';
            if (at < bytes.size && bytes[at] == '\n') at++;
        }
        all[all.size++] = {static_cast<Letter>(code)};
    }
    if (all.size && all[all.size - 1].code == 0x1A) all.size--;  // the end-of-file mark of DOS
    return all;
}

inline List<Byte> in_utf8(Text text, char end) {
    Builder<Byte> bytes;
    for (const Char letter : text) {
        const unsigned code = letter.code;
        int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        bytes.push(more ? 0xFF80 >> more | code >> 6 * more : code);
        while (more--) bytes.push(0x80 | (code >> 6 * more & 0x3F));
    }
    bytes.push(end);
    return bytes.list();
}

inline void print_line(Text line) {
    const List<Byte> bytes = in_utf8(line, '\n');
    write_bytes(bytes.items, bytes.size);
}

inline Never error(Text why) { fail(reinterpret_cast<const char*>(in_utf8(why, 0).items)); }

inline Landmark* next_attempt;

// Whether `answer` gave the lines. Rules that are specialised to lists of one length fail on any other.
template <class Answer> [[gnu::noinline]] bool attempt(void (*forget)(), Answer (*answer)(), List<Text>& lines) {
    Landmark here;
    next_attempt = &here;
    before_failing = [] { return_to(*next_attempt); };
    if (SET_LANDMARK(here.registers) != 0) {
        off_board = false;
        return false;
    }
    forget();
    lines = printed_lines(answer());
    before_failing = nullptr;
    return true;
}

// `first` reads what comes before the cases, and gives their number. `gap` is the lines between them.
template <class Answer, class After>
void print_cases(Int (*first)(), bool (*next_case)(Int), Answer (*answer)(), List<Text> gap, After after_each) {
    run_number = 1;
    tokens = {whole_input(), 0};
    each_case(1, first(), next_case, answer, [&](List<Text> lines) {
        if (case_number > 1)
            for (const Text& line : gap) print_line(line);
        for (const Text& line : lines) print_line(line);
        after_each();
    });
}

template <class Answer> int judge(Int (*first)(), bool (*next_case)(Int), Answer (*answer)(), List<Text> gap) {
    print_cases(first, next_case, answer, gap, [] {});
    finish_output();
    return 0;
}

// `last` gives what to print at the end, from what `kept` gave for each case.
template <class Answer, class Kept, class Last>
int judge_with_ending(Int (*first)(), bool (*next_case)(Int), Answer (*answer)(), List<Text> gap, Kept (*kept)(),
                      Last (*last)(List<Kept>)) {
    Vector<Kept> all;
    print_cases(first, next_case, answer, gap, [&] { all.push(keep_whole(kept(), lasting)); });
    for (const Text& line : printed_lines(last(viewing<List<Kept>>(all.items, all.size)))) print_line(line);
    finish_output();
    return 0;
}

}  // namespace puzzle
