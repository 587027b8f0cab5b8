// The queries on a constraint problem, by backtracking with propagation.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/model_builder.hpp"

namespace puzzle {

// Counts are memoised on the remaining subproblem: the open domains, and the total of each sum's settled items. That is
// all that the rest depends on, so long as no term has to be run.
struct Remainders {
    static constexpr Int unknown = -1, most_bytes = 64 * megabyte, trial = 1 << 14;
    Pool keys;
    Vector<Int> counts;
    Vector<Bits> key;
    Int hits = 0;

    bool is_worth_it() const { return keys.bytes() < most_bytes && counts.size < trial + 16 * hits; }

    Int number_of(const Problem& all) {
        key.size = 0;
        for (const Problem::Variable& each : all.variables)
            for (Int word = each.start + 1; word < each.end; word++)
                key.push(all.words[each.start] > 1 ? all.words[word] : 0);
        for (const Constraint& each : all.constraints) {
            const bool is_sum = each.propagate == bound_sum;
            if (!is_sum && each.propagate != bound_product) continue;
            Int total = 1;
            bool is_open = false;
            for (const View& view : each.views) {
                const Int item = view.table[all.variables[view.variable].place];
                if (all.left(view.variable) > 1) is_open = true;
                else total = is_sum ? total + item : total * item;
            }
            key.push(is_open ? total : 0);
        }
        const Int number = keys.number_of(key.items, key.size * Int{sizeof(Bits)});
        if (number == counts.size) counts.push(unknown);
        else hits++;
        return number;
    }
};

struct Backtracking : Posed {
    struct Choice {
        Int variable, next, trail_size;
        Int count_before, remainder;
    };
    Vector<Choice> choices;
    Int count = 0, most = most_int;
    Int modulus = 0;     // of `count`, if only its residue is wanted
    Int objective = -1;  // the sum that must beat the best so far, if there is one

    template <class Frame> explicit Backtracking(bool (*post)(Frame&)) {
        Frame frame(decltype(Frame::state){});
        is_refuted |= !post(frame);
    }

    // The variable with the fewest values for the dead ends that it was part of (dom/wdeg), or 0 if all are settled.
    Int most_constrained(bool learns) const {
        Int best = 0, best_left = 1, best_weight = 0;
        for (Int each = 1; each < variables.size; each++) {
            const Int size = left(each), weight = learns ? variables[each].dead_ends : 1;
            if (size > 1 && size * best_weight < best_left * weight)
                best = each, best_left = size, best_weight = weight;
        }
        return spend(variables.size), best;
    }

    void refuse_failures() const {
        for (const Int each : terms)
            if (const Term& term = term_of(constraints[each]); term.has_failed) term.holds(term.closure);
    }

    void count_in(Int more) { count = modulus ? add_modulo(count, more, modulus) : puzzle::add(count, more); }

    // Takes the next value of the last choice that has one.
    template <bool OnlyCounts> bool advance(Remainders& known, bool& is_open) {
        for (; choices.size; choices.size--) {
            Choice& choice = choices.last();
            undo(choice.trail_size);
            Int place = most_int;
            each_left(choice.variable, [&](Int at) { place = at >= choice.next ? least(place, at) : place; });
            if (place < most_int) {
                choice.next = place + 1;
                keep_if(choice.variable, [=](Int at) { return at == place; });
                if (objective >= 0) enqueue(objective);
                return is_open = propagate(), true;
            }
            if constexpr (OnlyCounts)
                if (choice.remainder >= 0)
                    known.counts[choice.remainder] =
                        count - choice.count_before + (count < choice.count_before ? modulus : 0);
        }
        return false;
    }

    // `take` says whether a solution counts. With `OnlyCounts`, it sees the first but perhaps not the rest.
    template <bool OnlyCounts, class Take> HOT void search(Take take) {
        constexpr Int patience = 40000000, for_a_solution = 200000;  // about a nanosecond each
        Remainders known;
        Int leaves = 0;
        work = 0;
        const Arena::Mark mark = scratch.mark();
        for (bool is_open = !is_refuted && propagate(); count < most;) {
            exchange.visited++;
            const bool remembers = OnlyCounts && leaves > 1 && !terms.size && known.is_worth_it();
            if (!is_open) {
                // Gives up after many dead ends, since CP-SAT, which learns from them, does far better there.
                if (has_python && work > patience + for_a_solution * leaves)
                    fail("the search meets too many dead ends");
            } else if (const Int variable = most_constrained(!remembers)) {
                Int remainder = -1;
                if constexpr (OnlyCounts) remainder = remembers ? known.number_of(*this) : -1;
                if (remainder < 0 || known.counts[remainder] == Remainders::unknown)
                    choices.push({variable, 0, trail.size, count, remainder});
                else leaves += known.counts[remainder] > 0 ? 1 : 0, count_in(known.counts[remainder]);
            } else {
                refuse_failures();
                leaves++, count_in(take() ? 1 : 0);
                scratch.release(mark);
            }
            if (!advance<OnlyCounts>(known, is_open)) break;
        }
        count = least(count, most);
    }
};

template <class Result, class Frame> Result at_solution(Result (*function)(Frame&)) {
    Frame frame(decltype(Frame::state){});
    return keep(function(frame), per_case);
}

// Python finds solutions in an order of its own, and one problem must always give the same answer. So with
// `MindsOrder`, the answers below are left to Python if they show which solutions were found first.
template <bool MindsOrder, class Frame, class Values>
auto any_solution(bool (*post)(Frame&), Values (*values)(Frame&)) {
    Backtracking all(post);
    Values found = {};
    all.most = MindsOrder ? 2 : 1;
    all.search<false>([&] { return found = at_solution(values), true; });
    return answer(all.count > 1, all.count > 0, Optional<Int>{}, only_if(all.count > 0, found));
}

// `post` ends by gathering the items of `score`, times `sign`.
template <bool MindsOrder, class Frame, class Values>
auto best_solution(bool (*post)(Frame&), Values (*values)(Frame&), Int (*score)(Frame&), Int sign) {
    Backtracking all(post);
    if (all.are_all_views && all.items.size) {
        all.objective = all.constraints.size;
        all.add(bound_sum, {all.items.items, all.items.size}, -Posed::endless, Posed::endless);
    }
    Values found = {};
    Int best = 0;
    bool is_tied = false;
    all.search<false>([&] {
        const Int own = multiply(sign, at_solution(score));
        if (all.count && own > best) return false;
        is_tied = all.count && own == best;
        if (!is_tied) best = own, found = at_solution(values);
        if (all.objective >= 0) all.constraints[all.objective].high = MindsOrder && !is_tied ? best : best - 1;
        return true;
    });
    const bool has_one = all.count > 0;
    return answer(MindsOrder && is_tied, has_one, only_if(has_one, multiply(sign, best)), only_if(has_one, found));
}

// Without `ListsAll`, only the first is listed. Solutions with equal values of `distinct` count as one.
template <bool MindsOrder, bool ListsAll, class Frame, class Values, class Key, class Modulus>
auto solutions(bool (*post)(Frame&), Values (*values)(Frame&), Bound limit, Key distinct,
               [[maybe_unused]] Modulus modulus) {
    constexpr bool counts_each = is_same<Key, Null>;
    Backtracking all(post);
    Vector<Values> found;
    all.most = limit.is_given ? cost_of(limit.value) : most_int;
    if constexpr (is_same<Modulus, Bound>) all.modulus = counting_modulus(modulus);
    Int met = 0;
    all.search<counts_each && !ListsAll>([&] {
        met++;
        if constexpr (!counts_each) {
            Frame frame(decltype(Frame::state){});
            if (all.number_of(distinct(frame)) <= all.count) return false;
        }
        if (ListsAll || !found.size) found.push(at_solution(values));
        return true;
    });
    const bool is_complete = all.count < all.most;
    auto answer_with = [&](auto distinctions) {
        return answer(MindsOrder && (met > 1 || !is_complete), all.count,
                      only_if(all.count > 1 || (all.count && is_complete), all.count == 1), is_complete, distinctions,
                      copy_of(List<Values>{found.items, found.size}));
    };
    if constexpr (counts_each) return answer_with(Null{});
    else return answer_with(all.numbered_values(distinct));
}

}  // namespace puzzle
