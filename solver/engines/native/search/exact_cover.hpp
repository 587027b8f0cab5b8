// Knuth's Algorithm X on bit sets: it branches on the exact item with the fewest options left.
//
// When few options are left they are numbered afresh, so most of the search works on a few words. Counts are
// memoised on the items that are left, at each depth for as long as that saves work there.
#pragma once
#include "engines/native/search/cover_problem.hpp"

namespace puzzle {

// `Take` is given the options of a cover, unless the search only counts.
template <class Count, class Take> struct CoverSearch {
    static constexpr Int narrow = 8, work_for_a_lookup = 400, trial = 1 << 20, most_bytes = 256 * megabyte;
    struct Option {
        Int number;
        const int *items, *counted, *end;  // from `counted` on, they may be covered more than once
    };
    struct Span {
        int first, end;
    };
    struct Matrix {
        Int width;
        Option* options;
        Bits* rows;   // for each item, a bit for each option that has it
        Span* spans;  // of the words of each row that are not 0
    };
    struct Known {
        Count count;
        Int work;  // that it took, or 0 if the count is not known
    };

    Take take;
    bool only_counts;
    Count count = 0, most;
    Int work = 0, patience = most_int / 2, patience_for_a_cover = 0;
    bool has_stopped = false, has_overflowed = false;

    Int exact_count = 0, single_count = 0, item_count = 0, exact_words = 0, state_words = 0;
    // A bit for each single item that is covered, and then how often each other item still may be.
    Bits* state = nullptr;
    List<Int> spare = {};  // how far each of those others may fall short of its `high`
    List<Int> chosen = {}, gains = {};
    Pool keys;
    Vector<Known> known;

    CoverSearch(Take take, bool only_counts, Count most) : take(take), only_counts(only_counts), most(most) {}

    Int& room(Int item) const { return reinterpret_cast<Int*>(state)[state_words - 1 - (item - single_count)]; }

    RARE void search(CoverProblem problem) {
        for (const CoverItem& item : problem.items.list())
            if (item.low > item.high) return;
        problem.make_exact();
        const List<Int> in_order = problem.in_order(), places = zeros<Int>(item_count = in_order.size);
        for (Int at = 0; at < item_count; at++) {
            places[in_order[at]] = at;
            if (problem.item(in_order[at]).is_exact()) exact_count++;
            if (problem.item(in_order[at]).high == 1) single_count++;
        }
        exact_words = (exact_count + 63) / 64, state_words = (single_count + 63) / 64 + item_count - single_count;
        state = zeros<Bits>(state_words + 1).items;
        spare = zeros<Int>(item_count), chosen = zeros<Int>(exact_count + 1), gains = zeros<Int>(exact_count + 1);
        for (Int at = single_count; at < item_count; at++) {
            const CoverItem& item = problem.item(in_order[at]);
            room(at) = item.high, spare[at] = item.high - item.low;
        }
        const auto options = blank<List<Option>>(problem.options.size);
        for (Int number = 0; number < options.size; number++) {
            const List<Int> given = problem.options.items[number];
            int *items = make<int>(given.size), singles = 0;
            for (Int at = 0; at < given.size; at++) items[at] = static_cast<int>(places[given[at]]);
            sort(items, given.size, [](int a, int b) { return a < b; });
            while (singles < given.size && items[singles] < single_count) singles++;
            options[number] = {number, items, items + singles, items + given.size};
        }
        sort(options.items, options.size, [](const Option& a, const Option& b) { return *a.items < *b.items; });
        if (most) search_among(options, 0);
    }

    // Searches on with just these options.
    [[gnu::noinline]] void search_among(List<Option> options, Int depth) {
        const Int width = greatest(narrow, (options.size + 63) / 64);
        const Matrix matrix = {width, options.items, zeros<Bits>(item_count * width).items,
                               zeros<Span>(width > narrow ? item_count : 0).items};
        Bits* live = zeros<Bits>(width).items;
        for (int at = 0; at < options.size; at++) {
            const Bits bit = 1ULL << at % 64;
            live[at / 64] |= bit;
            for (const int* item = options[at].items; item < options[at].end; item++) {
                matrix.rows[*item * width + at / 64] |= bit;
                if (width <= narrow) continue;
                Span& span = matrix.spans[*item];
                span = {span.end ? span.first : at / 64, at / 64 + 1};
            }
        }
        work += item_count * width + 8 * options.size;
        if (width == narrow) visit<narrow>(matrix, live, depth);
        else visit<0>(matrix, live, depth);
    }

    // `Width` is that of the matrix, or 0 for any.
    template <Int Width> INLINE static Span span_of(const Matrix& matrix, Int item) {
        return Width ? Span{0, Width} : matrix.spans[item];
    }

    template <Int Width> INLINE static const Bits* row_of(const Matrix& matrix, Int item) {
        return matrix.rows + item * (Width ? Width : matrix.width);
    }

    template <Int Width> INLINE Int options_left(const Matrix& matrix, const Bits* live, Int item) {
        const Bits* row = row_of<Width>(matrix, item);
        const Span span = span_of<Width>(matrix, item);
        Int found = 0;
        for (int word = span.first; word < span.end; word++) found += __builtin_popcountll(row[word] & live[word]);
        if (!Width) work += span.end - span.first;
        return found;
    }

    template <Int Width> INLINE static void strike(const Matrix& matrix, Bits* live, Int item) {
        const Bits* row = row_of<Width>(matrix, item);
        const Span span = span_of<Width>(matrix, item);
        for (int word = span.first; word < span.end; word++) live[word] &= ~row[word];
    }

    void add(Count more) {
        has_overflowed |= __builtin_add_overflow(count, more, &count);
        has_stopped |= has_overflowed || count >= most;
        if (more) patience += patience_for_a_cover;
    }

    template <Int Width> HOT void visit(const Matrix& matrix, const Bits* live, Int depth) {
        exchange.visited++;
        work += 64;
        bool falls_short = false;
        for (Int item = single_count; item < item_count; item++) {
            if (room(item) <= spare[item]) continue;
            falls_short = true;
            if (!options_left<Width>(matrix, live, item)) return;
        }
        Int best = -1, fewest = most_int;
        for (Int word = 0; word < exact_words && fewest > 1; word++) {
            Bits open = ~state[word] & (64 * word + 64 > exact_count ? (1ULL << exact_count % 64) - 1 : ~0ULL);
            for (; open && fewest > 1; open &= open - 1) {
                const Int item = 64 * word + __builtin_ctzll(open), left = options_left<Width>(matrix, live, item);
                if (left < fewest) best = item, fewest = left;
            }
        }
        if (!fewest) return;
        if (best >= 0)
            return fewest == 1 ? branch<Width>(matrix, live, best, depth) : choose<Width>(matrix, live, best, depth);
        if (falls_short) return;
        if (only_counts || take(List<Int>{chosen.items, depth})) add(1);
    }

    // A real choice. It is worth a look at what is known, and perhaps a narrower matrix.
    template <Int Width> INLINE void choose(const Matrix& matrix, const Bits* live, Int item, Int depth) {
        spend(256);
        if (work > patience) return void(has_stopped = true);
        const Int width = Width ? Width : matrix.width;
        if constexpr (!Width) {
            Int size = 0;
            for (Int word = 0; word < width; word++) size += __builtin_popcountll(live[word]);
            if (size <= 64 * narrow || size <= 16 * width) {
                const Arena::Mark mark = scratch.mark();
                List<Option> left = {make<Option>(size), 0};
                for (Int word = 0; word < width; word++)
                    for (Bits bits = live[word]; bits; bits &= bits - 1)
                        left[left.size++] = matrix.options[64 * word + __builtin_ctzll(bits)];
                search_among(left, depth);
                return scratch.release(mark);
            }
        }
        if (gains[depth] < -trial || keys.bytes() + known.bytes() > most_bytes)
            return branch<Width>(matrix, live, item, depth);
        const Int number = keys.number_of(state, state_words * Int{sizeof(Bits)}), work_before = work;
        gains[depth] -= work_for_a_lookup;
        if (number == known.size) known.push({});
        else if (only_counts || !known[number].count)
            return gains[depth] += known[number].work, add(known[number].count);
        const Count before = count;
        branch<Width>(matrix, live, item, depth);
        known[number] = {count - before, work - work_before};
    }

    template <Int Width> INLINE void branch(const Matrix& matrix, const Bits* live, Int item, Int depth) {
        const Int width = Width ? Width : matrix.width;
        const Arena::Mark mark = Width ? Arena::Mark{} : scratch.mark();
        Bits few[Width ? Width : 1], *after = Width ? few : make<Bits>(width);
        const Span span = span_of<Width>(matrix, item);
        for (int word = span.first; word < span.end; word++)
            for (Bits bits = row_of<Width>(matrix, item)[word] & live[word]; bits && !has_stopped; bits &= bits - 1) {
                const Option option = matrix.options[64 * word + __builtin_ctzll(bits)];
                for (Int at = 0; at < width; at++) after[at] = live[at];
                bool fits = true;
                for (const int* each = option.items; each < option.counted; each++)
                    state[*each >> 6] ^= 1ULL << (*each & 63), strike<Width>(matrix, after, *each);
                for (const int* each = option.counted; each < option.end; each++) {
                    fits &= room(*each) > 0;
                    if (!--room(*each)) strike<Width>(matrix, after, *each);
                }
                chosen[depth] = option.number;
                if (fits) visit<Width>(matrix, after, depth + 1);
                for (const int* each = option.items; each < option.counted; each++)
                    state[*each >> 6] ^= 1ULL << (*each & 63);
                for (const int* each = option.counted; each < option.end; each++) room(*each)++;
            }
        if (!Width) scratch.release(mark);
    }
};

}  // namespace puzzle
