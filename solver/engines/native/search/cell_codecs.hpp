// Packing cells.
#pragma once
#include "engines/native/search/packing.hpp"

namespace puzzle {

// Packs cells of one grid, as a variable's nearly always are.
template <> struct Codec<Cell> : Width {
    Codec<Int> x, y, number;
    const Grid* only = nullptr;
    Bits corner = 0, outside = 0;  // both coordinates at once

    // With its sign bit turned, an x that is in range borrows nothing from y.
    INLINE static Bits lanes(Point at) { return at.both() ^ 1ULL << 31; }

    INLINE Bits encode(Cell cell, Packing&, Bits& misfit) const {
        const Bits offset = lanes(cell) - corner;
        misfit |= offset & outside;
        const Bits code = offset >> 32 << x.bits | static_cast<unsigned>(offset);
        if (has_one_grid || __builtin_expect(cell.grid == only, 1)) return code;
        const Bits grid = cell.grid->number - number.base;
        misfit |= grid & ~number.mask;
        return grid << ((x.bits + y.bits) & 63) | code;
    }

    INLINE Cell decode(Bits code, const Packing&) const {
        const Grid* grid =
            has_one_grid || only ? only : grids.value->all[number.base + static_cast<Int>(code >> (x.bits + y.bits))];
        return {{static_cast<int>((code & x.mask) + x.base), static_cast<int>((code >> x.bits & y.mask) + y.base)},
                grid};
    }

    // A cell may go anywhere on its board, so room for that is made at once.
    RARE void admit(Cell cell) {
        if (const Box box = cell.grid->box; !number.is_used && cell.grid->size) {
            x.admit(box.left), x.admit(box.left + box.width - 1);
            y.admit(box.top), y.admit(box.top + box.height - 1);
        }
        x.admit(cell.x), y.admit(cell.y), number.admit(cell.grid->number);
    }

    RARE void settle(Packing& packing) {
        if (x.bits > 28 || y.bits > 28 || magnitude(x.base) > farthest || magnitude(y.base) > farthest ||
            number.bits > 8)
            fail("cells are too far apart, or on too many boards");
        only = number.is_used && !number.bits ? grids.value->all[number.base] : nullptr;
        corner = lanes({static_cast<int>(x.base), static_cast<int>(y.base)});
        outside = ~(y.mask << 32 | x.mask);
        set_width(x.bits + y.bits + number.bits);
        packing.is_loose |= number.bits > 0;
    }
};

}  // namespace puzzle
