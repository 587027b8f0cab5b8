// Boards of any shape and the crossings of runs, which compiled code otherwise leaves to Python.
#pragma once
#include "engines/native/runtime/convert.hpp"

namespace puzzle {

RARE inline const Grid* sparse_grid(Layout layout, List<Point> points) {
    const List<Point> members = copy_of(points);
    sort(members.items, members.size, [](Point a, Point b) { return a.reading_order() < b.reading_order(); });
    Int kept = 0, left = farthest, right = -farthest;
    for (const Point each : members) {
        if (!kept || each.both() != members[kept - 1].both()) members[kept++] = each;
        left = least(left, each.x);
        right = greatest(right, each.x);
    }
    if (!kept) return grid_of(layout, {});
    const Box box = {static_cast<int>(left), members[0].y, static_cast<int>(right - left + 1),
                     members[kept - 1].y - members[0].y + 1};
    return grid_of(layout, box, between(members, 0, kept == checked_size(box.width, box.height) ? 0 : kept));
}

template <class T> Board<T> sparse_board(Layout layout, List<Point> points, T fill) {
    const Grid* grid = sparse_grid(layout, points);
    return {{grid}, repeat(List<T>{&fill, 1}, grid->size)};
}

template <class K, class T> Board<T> sparse_board(Layout layout, const Dict<K, T>& values) {
    const auto points = as<List<Point>>(values.keys);
    const Board<T> made = sparse_board(layout, points, T{});
    for (Int at = 0; at < points.size; at++) set_item(made, points[at], values.items[at]);
    return made;
}

template <class... Given> auto square_cells(Given... given) { return sparse_board(Layout::square, given...); }

template <class... Given> auto hexagonal_cells(Text layout, Given... given) {
    return sparse_board(hexagonal_layout(layout), given...);
}

template <class T> Board<T> hexagon(Int side, T fill) {
    require(side > 0 && side < 1 << 14);
    Builder<Point> points;
    for (Int r = 1 - side; r < side; r++)
        for (Int q = 1 - side; q < side; q++)
            if (absolute(q + r) < side) points.push(point(q, r));
    return sparse_board(Layout::axial, points.list(), fill);
}

template <class T> List<Tuple<List<T>, Int, List<T>, Int>> crossings(List<List<T>> runs) {
    DictBuilder<T, Builder<Tuple<List<T>, Int>>> through;
    for (const List<T>& run : runs)
        for (Int at = 0; at < run.size; at++) through[run[at]].push(tuple(run, at));
    Builder<Tuple<List<T>, Int, List<T>, Int>> found;
    for (const auto& places : through.values.list())
        for (Int a = 0; a < places.size; a++)
            for (Int b = a + 1; b < places.size; b++) {
                const auto &one = places.items[a], &other = places.items[b];
                found.push(tuple(field<0>(one), field<1>(one), field<0>(other), field<1>(other)));
            }
    return found.list();
}

inline Board<Text> square_filled_texts(Text block, Text fill) {
    return square_filled(as<List<List<Text>>>(rows_in(block)), fill);
}

inline Board<Text> hexagonal_filled_texts(Text block, Text layout, Text fill) {
    return hexagonal_filled(as<List<List<Text>>>(rows_in(block)), layout, fill);
}

// The connected groups of cells that hold the same value.
template <class T> List<List<Cell>> rooms(const Board<T>& board) {
    Distinct<T> values;
    const auto by_value = blank<List<Builder<Point>>>(board.values.size);
    for (Int at = 0; at < by_value.size; at++)
        by_value[at] = {}, by_value[values.add(board.values[at])].push(board.grid->cell_at(at));
    Builder<List<Cell>> found;
    for (const auto& points : between(by_value, 0, values.found.size)) found.append(components(board, points.list()));
    sort(found.items, found.size, [](List<Cell> a, List<Cell> b) { return comes_before(a[0], b[0]); });
    return found.list();
}

}  // namespace puzzle
