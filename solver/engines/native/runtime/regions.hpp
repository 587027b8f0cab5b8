// The built-ins for pencil puzzles: pieces, loops, runs, and the lines between cells as `values/borders.py` names them.
#pragma once
#include "engines/native/runtime/boards.hpp"

namespace puzzle {

inline bool board_connected(Plane board, List<Point> points) { return components(board, points).size <= 1; }

inline List<Cell> region(Plane board, Point at, List<Point> points) {
    for (const List<Cell>& group : components(board, points))
        if (is_in(Cell{at, board.grid}, group)) return group;
    return {};
}

template <class T, class U> bool connected(List<T> nodes, List<Tuple<U, U>> links) {
    Distinct<T> known;
    for (const T& node : nodes) known.add(node);
    const List<Int> leaders = collect(range(known.found.size));
    auto leader = [&](Int at) {
        while (leaders[at] != at) at = leaders[at] = leaders[leaders[at]];
        return at;
    };
    Int pieces = leaders.size;
    for (const auto& link : links) {
        const Int a = place_of(known.found.list(), known.index, field<0>(link));
        const Int b = place_of(known.found.list(), known.index, field<1>(link));
        if (a < 0 || b < 0 || leader(a) == leader(b)) continue;
        const Int merged = leader(b);
        leaders[leader(a)] = merged;
        pieces--;
    }
    return pieces <= 1;
}

template <class T> bool one_loop(List<Tuple<T, T>> links) {
    Distinct<T> nodes;
    Distinct<Tuple<Int, Int>> edges;
    for (const auto& link : links) {
        const Int a = nodes.add(field<0>(link)), b = nodes.add(field<1>(link));
        if (a == b) return false;
        edges.add(tuple(least(a, b), greatest(a, b)));
    }
    const List<Int> degrees = repeat(list_of<Int>({0LL}), nodes.found.size);
    for (const auto& edge : edges.found.list()) degrees[field<0>(edge)]++, degrees[field<1>(edge)]++;
    return links.size && count(degrees, 2LL) == degrees.size && connected(nodes.found.list(), links);
}

template <class T> List<Int> run_lengths(List<T> items) {
    Builder<Int> lengths;
    Int length = 0;
    for (const T& item : items) {
        if (truth(item)) length++;
        else if (length) lengths.push(length), length = 0;
    }
    if (length) lengths.push(length);
    return lengths.list();
}

inline List<Tuple<Cell, Cell>> board_links(Plane board) {
    Builder<Tuple<Cell, Cell>> found;
    for (const Cell cell : cells(board))
        for (const Cell beside : set_of(collect(neighbors(board, cell))))
            if (comes_before(cell, beside)) found.push(tuple(cell, beside));
    return found.list();
}

using Border = Tuple<Tuple<Int, Int>, Tuple<Int, Int>>;

inline List<Border> cell_sides(Plane board, Point at) {
    const Grid& grid = *board.grid;
    auto corner = [&](int side) {
        if (grid.layout == Layout::square) return point(at.x + Int{(side + 1) / 2 % 2}, at.y + Int{side / 2});
        const Point shove = grid.moved({0, 0}, at.x, at.y);  // less the cell, it is how far offset is from axial
        const Point a = grid.axial_step(grid.sides[side]), b = grid.axial_step(grid.sides[(side + 5) % 6]);
        return point(3 * (2LL * at.x - shove.x) + a.x + b.x, 3 * (2LL * at.y - shove.y) + a.y + b.y);
    };
    return collect(counted(grid.side_count, [&](Int side) {
        const Point a = corner(static_cast<int>(side)), b = corner(static_cast<int>(side + 1) % grid.side_count);
        const auto one = tuple<Int, Int>(a.x, a.y), other = tuple<Int, Int>(b.x, b.y);
        return a.reading_order() < b.reading_order() ? tuple(one, other) : tuple(other, one);
    }));
}

inline List<Border> board_borders(Plane board) {
    Distinct<Border> found;
    for (const Cell cell : cells(board))
        for (const Border& side : cell_sides(board, cell)) found.add(side);
    return found.found.list();
}

inline List<List<Cell>> board_blocks(Plane board, Int width, Int height) {
    require(width > 0 && height > 0);
    Builder<List<Cell>> found;
    for (const Cell first : cells(board)) {
        Builder<Cell> block;
        for (Int at = 0; at < multiply(width, height) && block.size == at; at++)
            if (const Point next = board.grid->moved(first, at % width, at / width); board.grid->has(next))
                block.push({next, board.grid});
        if (block.size == width * height) found.push(block.list());
    }
    return found.list();
}

inline List<Cell> cells_around(Plane board, Point at) {
    Builder<Cell> found;
    for (int way = 0; way < 8; way++)
        if (board.grid->ways >> way & 1)
            if (const Cell next = step({at, board.grid}, static_cast<Direction>(way)); board.grid->has(next))
                found.push(next);
    return found.list();
}

template <class By> List<Cell> ray_within(Plane board, Point from, By by, List<Point> points) {
    const Chosen chosen(board, points);
    Builder<Cell> found;
    for (auto ahead = ray(board, from, by); ahead.more() && chosen.place(ahead.at) >= 0;) found.push(ahead.take());
    return found.list();
}

}  // namespace puzzle
