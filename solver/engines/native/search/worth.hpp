// What a node of a valued graph is worth, for each aim, and the kinds of number that it is counted in.
#pragma once
#include "engines/native/runtime/dice.hpp"

namespace puzzle {

// `language/aims.py` explains them.
enum class Aim : Byte { chance, cost, score, route };

// An outcome of a choice. Play ends at the node 0, and a move that costs more than is left leads to the node 1.
struct Arc {
    static constexpr unsigned end = 0, too_costly = 1, first_state = 2;
    unsigned to;
    bool begins_choice;
    Int weight, cost, score;
};

// A fraction modulo the modulus of the query at hand.
struct Residue {
    static inline Int modulus;
    Int value;

    Residue() = default;
    explicit Residue(Int number)
        : value(static_cast<Bits>(number) < static_cast<Bits>(modulus) ? number : modulo(number, modulus)) {}
    Residue operator+(Residue other) const { return Residue(add_modulo(value, other.value, modulus)); }
    Residue operator*(Residue other) const { return Residue(multiply_modulo(value, other.value, modulus)); }

    // The same few totals of weights come again and again, so their inverses are remembered.
    Residue operator/(Residue other) const {
        static Int inverses[4096];
        Int& inverse = inverses[other.value & 4095];
        if (inverse >= modulus || multiply_modulo(inverse, other.value, modulus) != 1)
            inverse = inverse_modulo(other.value, modulus);
        if (inverse < 0) fail("a denominator shares a factor with the modulus");
        return *this * Residue(inverse);
    }
};

// An average has one part: the chance, or the cost. With scores, it has the gain, the loss and the cost. If it
// `Hurries`, its last part is the number of moves. The last of several parts breaks ties.
template <Aim For, class N, bool Hurries = false> struct Worth {
    using Number = N;
    static constexpr int count = For == Aim::score ? 3 : (Hurries ? 2 : 1);
    N parts[count];

    INLINE static Worth of(const Arc& arc) {
        Worth made = {{N(For == Aim::cost ? arc.cost : arc.score)}};
        if constexpr (For == Aim::score) made = {{N(greatest(arc.score, 0)), N(-least(arc.score, 0)), N(arc.cost)}};
        if constexpr (Hurries) made.parts[count - 1] = arc.to == Arc::end ? 0 : 1;
        return made;
    }

    INLINE Worth plus(const Worth& other, N times = N(1)) const {
        Worth sum;
        for (int at = 0; at < count; at++) sum.parts[at] = parts[at] + times * other.parts[at];
        return sum;
    }

    INLINE Worth over(N total) const {
        Worth share;
        for (int at = 0; at < count; at++) share.parts[at] = parts[at] / total;
        return share;
    }

    // How much more it nets than the other; 0 if that may be rounding error. Residues have no order.
    INLINE Real lead(const Worth& other, Real tolerance) const {
        if constexpr (is_same<N, Real>) {
            Real lead = For == Aim::cost ? other.parts[0] - parts[0] : parts[0] - other.parts[0], size = parts[0];
            if constexpr (For == Aim::score) lead -= parts[1] - other.parts[1], size += parts[1];
            return absolute_real(lead) <= tolerance * size ? 0 : lead;
        } else return 0;
    }

    INLINE bool beats(const Worth& other, Real tolerance) const {
        const Real ahead = lead(other, tolerance);
        if constexpr (count > 1 && is_same<N, Real>)
            if (ahead == 0) return parts[count - 1] * (1 + tolerance) < other.parts[count - 1];
        return ahead > 0;
    }
};

// A route's totals. Each of its choices has one outcome.
template <> struct Worth<Aim::route, Int> {
    using Number = Int;
    Int score, cost;

    INLINE static Worth of(const Arc& arc) { return {arc.score, arc.cost}; }
    INLINE Worth plus(const Worth& other, Int = 1) const { return {add(score, other.score), add(cost, other.cost)}; }
    INLINE Worth over(Int) const { return *this; }
    INLINE bool beats(const Worth& other, Real) const {
        return score == other.score ? cost < other.cost : score > other.score;
    }
};

}  // namespace puzzle
