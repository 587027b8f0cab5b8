// Counting walks that are far longer than their graph is large, as `engines/graphs/walks.py` does by a matrix.
//
// The counts for each length follow a linear recurrence. Berlekamp and Massey's method finds it from the first few if
// it can divide, as it can modulo a prime. Otherwise the matrix of the moves is raised to a power.
#pragma once
#include "engines/native/search/nodes.hpp"

namespace puzzle {

// Whether a count, given by its words, needs more than 63 bits.
inline bool is_large(List<Int> digits) {
    return digits[0] < 0 || count(between(digits, 1, digits.size), 0LL) < digits.size - 1;
}

struct WalkGraph {
    struct Span {
        Int first, end;  // in `successors`; `end` is 0 until the node is expanded
    };
    Vector<Span> spans;
    Vector<unsigned> successors;

    INLINE List<unsigned> after(Int node) const {
        return {successors.items + spans[node].first, spans[node].end - spans[node].first};
    }
};

// Sums of products modulo a number. With the modulus 0 they are exact, but stop at `most_int`.
struct Ring {
    Int modulus;

    INLINE Int plus(Int a, Int b) const {
        return modulus ? add_modulo(a, b, modulus) : __builtin_add_overflow(a, b, &a) ? most_int : a;
    }

    HOT Int dot(const Int* a, const Int* b, Int size, Int b_step) const {
        Bits total = 0;
        spend(size);
        if (modulus && modulus <= 1LL << 31) {  // it divides once, and not for each product
            const Bits wrap = (1ULL << 63) / modulus * modulus;
            for (Int at = 0; at < size; at++) {
                total += static_cast<Bits>(a[at] * b[at * b_step]);
                total -= total >> 63 ? wrap : 0;
            }
            return static_cast<Int>(total % modulus);
        }
        for (Int at = 0, product; at < size; at++) {
            if (modulus) product = multiply_modulo(a[at], b[at * b_step], modulus);
            else if (__builtin_mul_overflow(a[at], b[at * b_step], &product)) product = most_int;
            total = plus(static_cast<Int>(total), product);
        }
        return static_cast<Int>(total);
    }

    static List<Int> zeros(Int size) { return repeat(list_of<Int>({0LL}), size); }

    // The shortest list `c` that starts with 1, and has `sum(c[j] * terms[n - j]) == 0` for every `n` from its last
    // place on. It is empty if some residue has no inverse.
    List<Int> recurrence(List<Int> terms) const {
        List<Int> now = zeros(terms.size + 1), before = zeros(terms.size + 1), spare = zeros(terms.size + 1);
        Int order = 0, before_order = 0, gap = 1, before_inverse = now[0] = before[0] = 1;
        for (Int at = 0; at < terms.size; at++, gap++) {
            const Int error = dot(now.items, &terms[at], order + 1, -1);
            if (!error) continue;
            const Int times = modulus - multiply_modulo(error, before_inverse, modulus);
            copy_items(spare.items, now.items, order + 1);
            for (Int each = 0; each <= before_order; each++)
                now[each + gap] = plus(now[each + gap], multiply_modulo(times, before[each], modulus));
            if (2 * order > at) continue;
            swap_bytes(before, spare);
            before_order = order, order = at + 1 - order, gap = 0, before_inverse = inverse_modulo(error, modulus);
            if (before_inverse < 0) return {};
        }
        return between(now, 0, order + 1);
    }

    // A far term, by Bostan and Mori's method: the terms are the series of a fraction, whose even or odd part is taken.
    Int term_at(Int place, List<Int> terms, List<Int> bottom) const {
        const Int size = bottom.size;
        const List<Int> top = zeros(size), mirrored = zeros(size), next = zeros(size);
        auto halve = [&](List<Int> factor, Int odd) {
            for (Int at = 0; at < size; at++) {
                const Int power = 2 * at + odd, first = greatest(power - size + 1, 0);
                next[at] = dot(&factor[first], &mirrored[power - first], least(power + 1, size) - first, -1);
            }
            copy_items(factor.items, next.items, size);
        };
        for (Int at = 0; at + 1 < size; at++) top[at] = dot(bottom.items, &terms[at], at + 1, -1);
        for (; place; place >>= 1) {
            for (Int at = 0; at < size; at++) mirrored[at] = at % 2 && bottom[at] ? modulus - bottom[at] : bottom[at];
            halve(top, place & 1), halve(bottom, 0);
        }
        return top[0];
    }

    // Moves the ways to each node on by so many moves.
    void advance(const WalkGraph& graph, List<Int> ways, Int length) const {
        const Int size = ways.size;
        List<Int> matrix = zeros(size * size), next = zeros(size * size);
        auto multiply_rows = [&](List<Int> rows) {
            for (Int at = 0; at < rows.size; at++)
                next[at] = dot(&rows[at - at % size], &matrix[at % size], size, size);
            copy_items(rows.items, next.items, rows.size);
        };
        for (Int node = 0; node < size; node++)
            for (const Int after : graph.after(node))
                matrix[node * size + after] = plus(matrix[node * size + after], 1);
        for (; length; length >>= 1) {
            if (length & 1) multiply_rows(ways);
            if (length > 1) multiply_rows(matrix);
        }
    }
};

// The number of walks that go on for `length` more moves from the counts `2 * node + now`, and end in a goal. It is -1
// if they are better counted move by move. Every node must have been expanded.
template <class Counts, class IsGoal>
RARE Int long_walks(const WalkGraph& graph, Int length, const Counts& counts, Int now, IsGoal is_goal) {
    constexpr Int longest_exact = 4000000;  // a count that grows steadily has a million bits by then
    const Int size = graph.spans.size, bits = width_of(length);
    if (length < 4 * size + 64) return -1;
    auto is_quicker = [&](Int rows, Int columns) {  // with so many products for each bit of the length
        return static_cast<Real>(rows * bits) * static_cast<Real>(columns) <
               static_cast<Real>(length) * static_cast<Real>(4 * graph.successors.size);
    };
    const Ring ring = {counts.modulus};
    Vector<Int> goals;
    for (Int node = 0; node < size; node++) goals.push(is_goal(node) ? 1 : 0);
    const List<Int> first = ring.zeros(size);
    for (Int node = 0; node < size; node++) {
        const List<Int> digits = counts.digits(2 * node + now);
        first[node] = is_large(digits) ? most_int : digits[0];
    }
    if (ring.modulus) {
        const List<Int> terms = ring.zeros(2 * size);
        List<Int> ways = copy_of(first), next = ring.zeros(size);
        for (Int& term : terms) {
            term = ring.dot(ways.items, goals.items, size, 1);
            for (Int node = 0; node < size; ways[node++] = 0)
                for (const Int after : graph.after(node)) next[after] = ring.plus(next[after], ways[node]);
            swap_bytes(ways, next);
        }
        const List<Int> found = ring.recurrence(terms);
        if (found.size) return is_quicker(found.size, found.size) ? ring.term_at(length, terms, found) : -1;
    }
    if (!is_quicker(size, size * size)) return -1;
    ring.advance(graph, first, length);
    const Int count = ring.dot(first.items, goals.items, size, 1);
    if (count == most_int && length > longest_exact) fail("a count needs more than 63 bits");
    return count == most_int ? -1 : count;
}

}  // namespace puzzle
