// Packing chains of cells, numbers with a fixed total, and sets of small integers, in fewer bits than any list takes.
#pragma once
#include "engines/native/search/codec.hpp"

namespace puzzle {

// While each cell of every list is near the one before, as a snake's do, a list is packed as its first cell and its
// steps. The general layout is kept wide enough for all such lists, so that it can take over at any time.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): no codec is used through its base
template <> struct Codec<List<Cell>> : ListCodec<Cell> {
    static constexpr Bits near = 3ULL << 32 | 3;  // the bits of a step whose x and y are each from -1 to 2
    Byte numbers[16] = {};                        // plus one, for each step that has been met
    Point steps[16] = {};
    int step_count = 0;
    Width step;
    bool are_chains = true;

    // Both coordinates of the step, plus one.
    INLINE static Bits step_between(Point from, Point to) {
        return Codec<Cell>::lanes(to) - Codec<Cell>::lanes(from) + (1ULL << 32 | 1);
    }

    INLINE static Bits place_of_step(Bits both) { return (both | both >> 30) & 15; }

    INLINE Bits encode(List<Cell> list, Packing& packing, Bits& misfit) const {
        return are_chains ? chained(list, packing).noted_in(misfit) : ListCodec::encode(list, packing, misfit);
    }

    Code chained(List<Cell> list, Packing& packing) const {
        Bits code = 0, misfit = list.size > longest, steps_met = 0, numbers_met = 0;
        for (Int at = list.size - 1; at > 0; at--) {
            const Bits both = step_between(list[at - 1], list[at]), number = numbers[place_of_step(both)] - 1ULL;
            item.encode(list[at], packing, misfit);
            steps_met |= both, numbers_met |= number, code = code << step.bits | number;
        }
        if (list.size) code = code << item.bits | item.encode(list[0], packing, misfit);
        code = code << size.bits | size.encode(list.size, packing, misfit);
        return {code, misfit | (steps_met & ~near) | (numbers_met & ~step.mask)};
    }

    List<Cell> decode(Bits code, const Packing& packing) const {
        if (!are_chains) return ListCodec::decode(code, packing);
        const auto list = blank<List<Cell>>(size.decode(code & size.mask, packing));
        if (!list.size) return list;
        Cell cell = list[0] = item.decode(code >> size.bits & item.mask, packing);
        code = code >> size.bits >> item.bits;
        for (Int at = 1; at < list.size; at++, code >>= step.bits)
            list[at] = cell = {wrapped(cell, steps[code & step.mask]), cell.grid};
        return list;
    }

    RARE void admit(List<Cell> list) {
        ListCodec::admit(list);
        for (Int at = 1; at < list.size; at++) {
            const Bits both = step_between(list[at - 1], list[at]);
            const auto place = static_cast<int>(place_of_step(both));
            if (both & ~near) are_chains = false;
            else if (!numbers[place]) steps[step_count] = {place % 4 - 1, place / 4 - 1}, numbers[place] = ++step_count;
        }
    }

    RARE void settle(Packing& packing) {
        ListCodec::settle(packing);
        step.set_width(width_of(greatest(step_count - 1, 0)));
        const Int chained_bits = size.bits + item.bits + greatest(longest - 1, 0) * step.bits;
        are_chains &= !item.number.bits && chained_bits <= 64;
        if (are_chains) set_width(chained_bits);
    }
};

// While every list has the same total, as counts and amounts that are only moved about do, its first item is left out.
// The keys are then denser, and may fit a flat table. The general layout is kept wide enough to take over.
template <> struct Codec<List<Int>> : ListCodec<Int> {
    Bits total = 0;
    bool keeps_total = true;

    INLINE Bits encode(List<Int> list, Packing& packing, Bits& misfit) const {
        if (!keeps_total) return ListCodec::encode(list, packing, misfit);
        if (!list.size || list.size != longest) return misfit |= 1, 0;
        Bits code = 0, first = total;
#pragma GCC unroll 1
        for (Int at = list.size - 1; at > 0; at--)
            code = code << (item.bits & 63) | item.encode(list[at], packing, misfit), first -= list[at];
        item.encode(list[0], packing, misfit);
        return misfit |= first ^ list[0], code;
    }

    List<Int> decode(Bits code, const Packing& packing) const {
        if (!keeps_total) return ListCodec::decode(code, packing);
        const auto list = blank<List<Int>>(longest);
        Bits first = total;
        for (Int at = 1; at < list.size; at++, code >>= item.bits & 63)
            first -= list[at] = item.decode(code & item.mask, packing);
        return list[0] = static_cast<Int>(first), list;
    }

    RARE void admit(List<Int> list) {
        Bits own = 0;
        for (const Int each : list) own += each;
        keeps_total &= !size.is_used || own == total;
        total = own;
        ListCodec::admit(list);
    }

    RARE void settle(Packing& packing) {
        ListCodec::settle(packing);
        keeps_total &= !size.bits && (longest > 0 || !size.is_used) && (longest - 1) * item.bits <= 64;
        if (keeps_total) set_width((longest - 1) * item.bits);
    }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

// Sets of small integers are packed as their bits, unless they have so few members that a list of them is shorter.
// It notes what all the sets that it has packed were like, so that either layout can take over from the other.
template <> struct Codec<Set<Int>> : Width {
    ListCodec<Int> listed;
    mutable Bits members_met = 0;
    mutable Int largest_met = 0;
    mutable bool are_small = true;
    bool uses_bits = true;

    INLINE Bits noted(const Set<Int>& set) const {
        const Bits own = set.has_bits() || !are_small ? set.bits : bits_for(set);
        members_met |= own, largest_met = greatest(largest_met, set.size), are_small &= own || !set.size;
        return own;
    }

    INLINE Bits encode(const Set<Int>& set, Packing& packing, Bits& misfit) const {
        const Bits own = noted(set);
        if (!uses_bits) return listed.encode(set, packing, misfit);
        return misfit |= own || !set.size ? own & ~mask : 1, own;
    }

    INLINE Set<Int> decode(Bits code, const Packing& packing) const {
        if (uses_bits) return set_of_bits(code, largest_met);
        const List<Int> members = listed.decode(code, packing);
        return {members, nullptr, bits_for(members)};
    }

    RARE void admit(const Set<Int>& set) { noted(set), listed.admit(set); }

    RARE void settle(Packing& packing) {
        constexpr int most_for_flat_table = 20;
        const int needed = width_of(members_met);
        if (needed) listed.item.admit(__builtin_ctzll(members_met)), listed.item.admit(needed - 1);
        listed.size.admit(0), listed.size.admit(largest_met);
        listed.longest = greatest(listed.longest, largest_met);
        listed.settle(packing);
        uses_bits = are_small && (listed.is_interned || needed <= greatest(listed.bits, most_for_flat_table));
        set_width(uses_bits ? needed : listed.bits);
    }
};

}  // namespace puzzle
