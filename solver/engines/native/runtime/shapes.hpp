// Shapes of squares, hexagons or cubes: their placements, and symmetries. `values/shapes.py` explains the coordinates.
#pragma once
#include "engines/native/runtime/boards.hpp"

namespace puzzle {

template <class To, class From> To as(const From& from);

using Spot = Tuple<Int, Int, Int>;

// A turn or a flip about the origin.
struct Motion {
    int axes[3];
    int negated;  // a bit for each axis

    bool swaps_axes() const { return axes[1] != (axes[0] + 1) % 3; }

    List<Spot> moved(List<Spot> spots) const {
        return collect(counted(spots.size, [&](Int at) {
            auto along = [&](int axis) { return view_of(spots[at])[axes[axis]] * (negated >> axis & 1 ? -1 : 1); };
            return tuple(along(0), along(1), along(2));
        }));
    }
};

inline bool is_hexagonal(const Grid* grid) { return grid && grid->layout != Layout::square; }

// `grid` gives the layout, and is null for plain squares or cubes.
inline Spot spot_at(Int x, Int y, Int z, const Grid* grid) {
    point(x, y), point(z, 0);  // so that sums of coordinates cannot overflow
    if (!is_hexagonal(grid)) return tuple(x, y, z);
    if (grid->has_flat_top) y -= (x + grid->even_shift) >> 1;
    else if (grid->is_offset) x -= (y + grid->even_shift) >> 1;
    return tuple(x, y, -x - y);
}

template <class T> List<Int> coordinates(const T& cell) {
    List<Int> found = {};
    if constexpr (is_sequence<T> || is_union<T>) found = as<List<Int>>(cell);
    return require(found.size == 2 || found.size == 3), found;
}

template <class T> const Grid* grid_under(List<T> cells, const Grid* otherwise) {
    require(!is_union<T>);
    if constexpr (is_a<T, Kind::cell>)
        if (cells.size) return cells[0].grid;
    return otherwise;
}

template <class T> List<Spot> spots_of(List<T> cells, const Grid* grid) {
    return collect(counted(cells.size, [&](Int at) {
        const List<Int> own = coordinates(cells[at]);
        require(own.size == coordinates(cells[0]).size);
        return spot_at(own[0], own[1], own.size == 3 ? own[2] : 0, grid);
    }));
}

// The places of a drawing that are not spaces, and whether each is part of the shape.
inline Dict<Spot, bool> signs_in(Text drawing, bool keeps_blank_lines) {
    static constexpr Spelling line_end = "\n";
    const bool is_one_line = !is_in(line_end.text(), strip(drawing, Null{}));
    bool has_empty_signs = false, is_padded = false, after_space = false, after_row = false;
    for (const Char sign : drawing) {
        const bool ends_row = sign.code == '/' || sign.code == '|';
        has_empty_signs |= sign.code == '.' || sign.code == '0';
        is_padded |= (after_space && ends_row) || (after_row && is_space(sign));
        after_space = is_space(sign), after_row = ends_row;
    }
    require(has_empty_signs || !is_padded);
    DictBuilder<Spot, bool> signs;
    Int x = 0, y = 0, z = 0, line_ends = 0;  // those since the last sign
    for (const Char sign : drawing) {
        if (sign.code == '\n') x = 0, line_ends += signs.values.size ? 1 : 0;
        else if (is_space(sign)) x += is_one_line && has_empty_signs && !x ? 0 : 1;
        else if (sign.code == '/') require(is_one_line), x = 0, y++;
        else if (sign.code == '|') require(is_one_line), x = y = 0, z++;
        else {
            if (line_ends > 1 && !keeps_blank_lines) y = 0, z++;
            else y += least(line_ends, 2);
            line_ends = 0;
            signs[tuple(x++, y, z)] = sign.code != '.' && sign.code != '0';
        }
    }
    return signs.dict();
}

inline List<Spot> drawn_spots(Text drawing, const Grid* grid, bool is_flat) {
    const bool has_flat_top = is_hexagonal(grid) && grid->has_flat_top;
    const Dict<Spot, bool> signs = signs_in(drawing, has_flat_top);
    Int left = most_int, pitch = 2, parities = 0;
    for (const Spot& sign : signs.keys) left = least(left, field<0>(sign));
    for (const Spot& sign : signs.keys) pitch = (field<0>(sign) - left) % 2 ? 1 : pitch;
    for (const Spot& sign : signs.keys)
        parities |= 1 << ((field<0>(sign) - left) / (has_flat_top ? pitch : 1) + field<1>(sign)) % 2;
    const bool is_honeycomb = is_hexagonal(grid) && parities != 3;
    Builder<Spot> found;
    for (Int at = 0; at < signs.keys.size; at++) {
        const Int x = field<0>(signs.keys[at]) - left, y = field<1>(signs.keys[at]), z = field<2>(signs.keys[at]);
        require(!is_flat || !z);
        const Int q = has_flat_top ? x / pitch : (x - y) >> 1, r = has_flat_top ? (y - q) >> 1 : y;
        if (signs.items[at]) found.push(is_honeycomb ? tuple(q, r, -q - r) : spot_at(x / pitch, y, z, grid));
    }
    return found.list();
}

inline Text one_drawing(List<Text> rows) {
    static constexpr Spelling line_end = "\n";
    return join(line_end.text(), rows);
}

// Some cells, in order, on which shapes are placed.
template <class T> struct ShapeSpace {
    Set<T> cells;
    const Grid* grid;
    bool is_flat;
    List<Spot> spots;
    const Index* index;

    explicit ShapeSpace(List<T> given)
        : cells(set_of(given)),
          grid(grid_under<T>(cells, nullptr)),
          is_flat(!cells.size || coordinates(cells[0]).size == 2),
          spots(spots_of<T>(cells, grid)),
          index(index_for(spots, scratch)) {}

    List<Motion> motions(bool turns, bool flips) const {
        Builder<Motion> found;
        if (!turns) {
            found.push({{0, 1, 2}, 0});
            if (flips && !is_hexagonal(grid)) found.push({{0, 1, 2}, 1});
            else if (flips) found.push(grid->has_flat_top ? Motion{{0, 2, 1}, 7} : Motion{{2, 1, 0}, 0});
        }
        for (int each = 0; turns && each < 48; each++) {
            const int first = each / 16, second = (first + 1 + each / 8 % 2) % 3, negated = each % 8;
            const Motion motion = {{first, second, 3 - first - second}, negated};
            const bool is_possible =
                is_hexagonal(grid) ? negated % 7 == 0 : !is_flat || (motion.axes[2] == 2 && negated < 4);
            const bool is_flip = motion.swaps_axes() != (!is_hexagonal(grid) && __builtin_parity(negated));
            if (is_possible && (flips || !is_flip)) found.push(motion);
        }
        return found.list();
    }

    // The numbers of the cells that some spots come to, when `start` is moved to `end`. None if one is missing.
    List<Int> shifted(List<Spot> some, Spot start, Spot end) const {
        const auto found = blank<List<Int>>(some.size);
        for (Int at = 0; at < some.size; at++) {
            auto along = [&](int axis) { return view_of(some[at])[axis] + view_of(end)[axis] - view_of(start)[axis]; };
            found[at] = place_of(spots, index, tuple(along(0), along(1), along(2)));
            if (found[at] < 0) return {};
        }
        return spend(some.size), found;
    }

    Set<T> chosen(List<Int> numbers) const {
        return viewing<Set<T>>(collect(counted(numbers.size, [&](Int at) { return cells[numbers[at]]; })).items,
                               numbers.size);
    }

    List<Spot> shape_spots(Text drawing) const { return drawn_spots(drawing, grid, is_flat); }
    List<Spot> shape_spots(List<Text> rows) const { return shape_spots(one_drawing(rows)); }
    template <class U> List<Spot> shape_spots(List<U> shape) const {
        const Grid* own = grid_under(shape, grid);
        require(shape.size && is_hexagonal(own) == is_hexagonal(grid));
        require(!is_flat || coordinates(shape[0]).size == 2);
        return spots_of<U>(set_of(shape), own);
    }

    template <class U> List<Int> numbered(List<U> some) const {
        return collect(counted(some.size, [&](Int at) {
            const List<Int> own = coordinates(some[at]);
            require(is_flat == (own.size == 2));
            return present(place_of(spots, index, spot_at(own[0], own[1], is_flat ? 0 : own[2], grid)));
        }));
    }

    // The least of the values that `image` gives for the symmetries, each as the number that each cell goes to.
    template <class F> auto least_image(bool flips, F image) const {
        auto best = image(collect(range(spots.size)));
        for (const Motion& motion : motions(spots.size > 0, flips)) {
            const List<Spot> moved = motion.moved(spots);
            if (const List<Int> symmetry = moved.size ? shifted(moved, least(moved), least(spots)) : List<Int>{};
                symmetry.size)
                if (const auto other = image(symmetry); order(other, best) < 0) best = other;
        }
        return best;
    }
};

template <class Shape, class T, class Flips>
List<Set<T>> placements(Shape shape, List<T> cells, Int turns, Flips flips) {
    const ShapeSpace<T> space(cells);
    if (!cells.size) return {};
    const List<Spot> spots = space.shape_spots(shape);
    require(spots.size);
    const Bound asked = bound(flips);
    Builder<List<Int>> found;
    for (const Motion& motion : space.motions(turns, asked.is_given ? asked.value : turns && space.is_flat)) {
        const List<Spot> pose = motion.moved(spots);
        for (const Spot& anchor : space.spots)
            if (const List<Int> numbers = space.shifted(pose, pose[0], anchor); numbers.size)
                found.push(set_of(numbers));
    }
    const Set<List<Int>> different = set_of(found.list());
    return collect(counted(different.size, [&](Int at) { return space.chosen(different[at]); }));
}

inline List<Spot> cubes(Text drawing) { return set_of(drawn_spots(drawing, nullptr, false)); }
inline List<Spot> cubes(List<Text> rows) { return cubes(one_drawing(rows)); }

inline List<Spot> cubes(Int width, Int height, Int depth) {
    require(width >= 0 && height >= 0 && depth >= 0);
    return collect(counted(checked_size(checked_size(width, height), depth),
                           [&](Int at) { return tuple(at / depth / height, at / depth % height, at % depth); }));
}

inline List<Int> image_of(List<Int> numbers, List<Int> symmetry) {
    return set_of(collect(counted(numbers.size, [&](Int at) { return symmetry[numbers[at]]; })));
}

template <class U, class T> Set<T> canonical_cells(List<U> figure, List<T> cells, Int flips) {
    const ShapeSpace<T> space(cells);
    const List<Int> numbers = space.numbered(figure);
    return space.chosen(space.least_image(flips, [&](List<Int> symmetry) { return image_of(numbers, symmetry); }));
}

template <class U, class T> Set<Set<T>> canonical_groups(List<List<U>> figure, List<T> cells, Int flips) {
    const ShapeSpace<T> space(cells);
    const auto groups = collect(counted(figure.size, [&](Int at) { return space.numbered(figure[at]); }));
    const auto lowest = space.least_image(flips, [&](List<Int> symmetry) {
        return set_of(collect(counted(groups.size, [&](Int at) { return image_of(groups[at], symmetry); })));
    });
    return set_of(collect(counted(lowest.size, [&](Int at) { return space.chosen(lowest[at]); })));
}

template <class K, class V, class T> Dict<T, V> canonical_dict(Dict<K, V> figure, List<T> cells, Int flips) {
    const ShapeSpace<T> space(cells);
    const List<Int> numbers = space.numbered(figure.keys);
    const auto lowest = space.least_image(flips, [&](List<Int> symmetry) {
        return set_of(
            collect(counted(numbers.size, [&](Int at) { return tuple(symmetry[numbers[at]], figure.items[at]); })));
    });
    DictBuilder<T, V> made;
    for (const auto& entry : lowest) made[space.cells[field<0>(entry)]] = field<1>(entry);
    return made.dict();
}

}  // namespace puzzle
