// What a search has found, in memory that Python reads.
#pragma once

#include "engines/words/spans.hpp"

namespace words {

// Which plays are kept, and which are counted.
enum class Mode : unsigned char { kCountAll, kKeepAll, kBestOnly };

// `kernel.py` declares the same fields. The plays kept are those since the last pause.
struct Report {
    Int* plays;  // for each, its score, its first square, and whether it is across
    // For each, its square's name, `kHeldBlank` for a space, its tiles, and 0. The digits and then A to Z have the
    // codes after the last tile's.
    Code* text;
    Int pause_at;  // the plays to keep before a pause; there is room for all the spellings of one more word
    Int kept;
    Int text_size;
    Int count;
    Int best;  // -1 if there is no play
    Int has_unknown_word;
    Int has_extra_tiles;
};

class Recorder {
  public:
    Recorder(const Game& game, const Board& board, Report& report) : game_(game), board_(board), report_(report) {}

    void reset(Mode mode) {
        mode_ = mode;
        report_.count = 0;
        report_.best = -1;
    }

    void clear() { report_.kept = report_.text_size = 0; }
    bool is_full() const { return report_.kept >= report_.pause_at; }

    // A play that scores less need not be found.
    Int least_wanted() const { return mode_ == Mode::kBestOnly ? report_.best : -1; }

    void record(const Span& span, const Code* tiles, Int score) {
        ++report_.count;
        if (score >= report_.best || mode_ == Mode::kKeepAll) keep(span, tiles, score);
    }

  private:
    void keep(const Span& span, const Code* tiles, Int score) {
        if (score > report_.best && mode_ != Mode::kKeepAll) clear();
        report_.best = larger(report_.best, score);
        const Int square = board_[span.start].square;
        const bool is_across = board_.is_across(span.start);
        Int* play = report_.plays + 3 * report_.kept++;
        play[0] = score;
        play[1] = square;
        play[2] = is_across;
        if (!is_across) write_column(square % game_.width);
        write_row(square / game_.width + 1);
        if (is_across) write_column(square % game_.width);
        write(kHeldBlank);
        for (Int at = 0; at < span.length; ++at) write(tiles[at]);
        write(0);
    }

    void write(Int code) { report_.text[report_.text_size++] = static_cast<Code>(code); }

    void write_row(Int number) {
        if (number >= 10) write_row(number / 10);
        write(game_.code_count() + number % 10);
    }

    // A to Z, then AA, AB and so on.
    void write_column(Int x) {
        if (x >= 26) write_column(x / 26 - 1);
        write(game_.code_count() + 10 + x % 26);
    }

    const Game& game_;
    const Board& board_;
    Report& report_;
    Mode mode_ = Mode::kCountAll;
};

}  // namespace words
