// Boards: making them, reading and changing them, and finding groups of cells on them.
#pragma once
#include "engines/native/runtime/dicts.hpp"
#include "engines/native/runtime/grids.hpp"
#include "engines/native/runtime/sets.hpp"

namespace puzzle {

template <class T> inline Board<T> blank_board(Layout layout, Int width, Int height) {
    require(width >= 0 && height >= 0);
    const Point size = point(width, height);
    const Grid* grid = grid_of(layout, {0, 0, size.x, size.y});
    return {{grid}, blank<List<T>>(grid->size)};
}

// A text block loses trailing blanks and outer blank lines.
RARE inline List<Text> rows_in(Text block) {
    static constexpr Spelling line_end = "\n", blanks = " \t\r";
    List<Text> lines = split(block, line_end.text());
    if (lines.size == 1) return lines;
    for (Text& line : lines) line = rstrip(line, blanks.text());
    while (lines.size && !lines[lines.size - 1].size) lines.size--;
    while (lines.size && !lines[0].size) lines = between(lines, 1, lines.size);
    return lines;
}

// Short rows are filled, if there is a `fill`.
template <class Row, class T = typename Row::Item>
Board<T> from_rows(Layout layout, List<Row> rows, const T* fill = nullptr) {
    Int width = 0;
    for (const Row& row : rows) width = greatest(width, row.size);
    require(width > 0);
    const Board<T> made = blank_board<T>(layout, width, rows.size);
    T* next = made.values.items;
    for (const Row& row : rows) {
        require(fill || row.size == width);
        copy_items(next, row.items, row.size);
        for (Int x = row.size; x < width; x++) next[x] = *fill;
        next += width;
    }
    return made;
}

inline List<Text> rows_given(Text block) { return rows_in(block); }
template <class Row> inline List<Row> rows_given(List<Row> rows) { return rows; }

template <class T> Board<T> filled_board(Layout layout, Int width, Int height, const T& fill) {
    const Board<T> made = blank_board<T>(layout, width, height);
    for (T& value : made.values) value = fill;
    return made;
}

inline Layout hexagonal_layout(Text name) { return require(layout_named(name) != Layout::square), layout_named(name); }

template <class R> auto square(R rows) { return from_rows(Layout::square, rows_given(rows)); }
template <class R> auto hexagonal(R rows, Text layout) { return from_rows(hexagonal_layout(layout), rows_given(rows)); }
template <class R, class T> auto square_filled(R rows, T fill) {
    return from_rows(Layout::square, rows_given(rows), &fill);
}
template <class T> auto square_sized(Int width, Int height, T fill) {
    return filled_board(Layout::square, width, height, fill);
}

template <class R, class T> auto hexagonal_filled(R rows, Text layout, T fill) {
    return from_rows(hexagonal_layout(layout), rows_given(rows), &fill);
}

template <class T> auto hexagonal_sized(Text layout, Int width, Int height, T fill) {
    return filled_board(hexagonal_layout(layout), width, height, fill);
}

template <class T> INLINE T item(const Board<T>& board, Point at) {
    const Int place = board.grid->place(at);
    return place < 0 ? (off_board = true, T{}) : board.values[place];
}

// `item`, for a cell whose place among its own grid's cells is known.
template <class T> INLINE T item_at(const Board<T>& board, Cell cell, Int place) {
    return has_one_grid || board.grid == cell.grid ? board.values[place] : item(board, cell);
}

template <class T> INLINE Board<T> copy_of(const Board<T>& board) { return {{board.grid}, copy_of(board.values)}; }

template <class T> INLINE Board<T> set_item(const Board<T>& board, Point at, const T& value) {
    if (const Int place = board.grid->place(at); place >= 0) board.values[place] = value;
    else off_board = true;
    return board;
}

template <class T> INLINE Board<T> with_item(const Board<T>& board, Point at, const T& value) {
    return set_item(copy_of(board), at, value);
}

template <class T, class Wanted> List<Cell> find_all(const Board<T>& board, const Wanted& wanted) {
    Builder<Cell> found;
    for (const T& value : board.values)
        if (equal(value, wanted)) found.push(board.grid->cell_at(&value - board.values.items));
    return found.list();
}

template <class T, class Wanted> Cell find(const Board<T>& board, const Wanted& wanted) {
    Int found = 0, place = 0;
    for (const T& value : board.values)
        if (equal(value, wanted)) found++, place = &value - board.values.items;
    return require(found == 1), board.grid->cell_at(place);
}

RARE inline const Grid* padded_grid(Plane board) {
    const Grid& old = *board.grid;
    if (!old.places && !(old.size == 1 && old.layout == Layout::axial))  // that one is `hexagon(1)`
        return grid_of(old.layout, {old.box.left - 1, old.box.top - 1, old.box.width + 2, old.box.height + 2});
    Builder<Cell> all;
    for (const Cell cell : cells(board)) {
        all.push(cell);
        for (int way = 0; way < 8; way++)
            if (old.ways >> way & 1) all.push(step(cell, static_cast<Direction>(way)));
    }
    Builder<Point> members;
    for (const Cell cell : set_of(all.list())) members.push(cell);
    // Every layout has a step to each side of the box, so it grows by one all round.
    const Box box = {old.box.left - 1, old.box.top - 1, old.box.width + 2, old.box.height + 2};
    return grid_of(old.layout, box,
                   members.size == checked_size(box.width, box.height) ? List<Point>{} : members.list());
}

template <class T> Board<T> padded(const Board<T>& board, const T& fill) {
    const Grid* grid = padded_grid(board);
    const Board<T> made = {{grid}, blank<List<T>>(grid->size)};
    for (Int at = 0; at < grid->size; at++) {
        const Int place = board.grid->place(grid->cell_at(at));
        made.values[at] = place < 0 ? fill : board.values[place];
    }
    return made;
}

// Some of a board's cells, in reading order, for a flood fill to tick off.
struct Chosen {
    const Grid* grid;
    List<Cell> cells;
    int* places = nullptr;  // in `cells`, plus one, for each cell of the board; null if the board is far larger

    Chosen(Plane board, List<Point> points) : grid(board.grid), cells(blank<List<Cell>>(points.size)) {
        bool is_in_order = true;
        for (Int at = 0; at < points.size; at++) {
            require(grid->has(points[at]));
            cells[at] = {points[at], grid};
            is_in_order &= !at || comes_before(cells[at - 1], cells[at]);
        }
        Int kept = is_in_order ? cells.size : 0;
        if (!is_in_order) {
            sort(cells.items, cells.size, [](Cell a, Cell b) { return comes_before(a, b); });
            for (const Cell cell : cells)
                if (!kept || !equal(cell, cells[kept - 1])) cells[kept++] = cell;
            cells.size = kept;
        }
        if (grid->size > 64 * kept) return;
        places = make<int>(grid->size);
        for (Int at = 0; at < grid->size; at++) places[at] = 0;
        for (int at = 0; at < kept; at++) places[grid->place(cells[at])] = at + 1;
    }

    Int place(Cell cell) const {
        if (!places) return place_in(viewing<Set<Cell>>(cells.items, cells.size), cell);
        const Int on_board = grid->place(cell);
        return on_board < 0 ? -1 : places[on_board] - 1;
    }
};

inline List<List<Cell>> components(Plane board, List<Point> points) {
    const Chosen chosen(board, points);
    const List<Int> group_of = repeat(list_of<Int>({-1LL}), chosen.cells.size);
    Int* waiting = make<Int>(chosen.cells.size);
    Builder<List<Cell>> groups;
    for (Int first = 0; first < chosen.cells.size; first++) {
        if (group_of[first] < 0) {
            Int size = 1;
            group_of[waiting[0] = first] = groups.size;
            for (Int done = 0; done < size; done++)
                for (auto around = neighbors(board, chosen.cells[waiting[done]]); around.more();)
                    if (const Int at = chosen.place(around.take()); at >= 0 && group_of[at] < 0)
                        group_of[waiting[size++] = at] = groups.size;
            groups.push({make<Cell>(size), 0});
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a cell with a group has had it pushed
        List<Cell>& group = groups.items[group_of[first]];
        group[group.size++] = chosen.cells[first];
    }
    return groups.list();
}

inline List<List<Cell>> runs(Plane board, List<Point> points) {
    const Chosen chosen(board, points);
    Builder<List<Cell>> found;
    for (const Direction side : between(directions(board), 1, 1 + board.grid->side_count / 2))
        for (const Cell first : chosen.cells) {
            if (chosen.place(step_back(first, side)) >= 0 || chosen.place(step(first, side)) < 0) continue;
            Builder<Cell> run;
            for (Cell at = first; chosen.place(at) >= 0; at = step(at, side)) run.push(at);
            found.push(run.list());
        }
    return found.list();
}

inline Dict<Cell, Int> distances(Plane board, List<Point> starts, List<Point> through) {
    const Chosen chosen(board, through);
    const List<bool> is_reached = repeat(list_of<bool>({false}), chosen.cells.size);
    Distinct<Cell> first;
    Builder<Cell> found;
    Builder<Int> steps;
    found.reserve(starts.size + chosen.cells.size), steps.reserve(starts.size + chosen.cells.size);
    auto reach = [&](Cell cell, Int at, Int count) {
        if (at >= 0) is_reached[at] = true;
        found.push(cell);
        steps.push(count);
    };
    for (const Point start : starts) {
        const Cell cell = {start, board.grid};
        require(board.grid->has(cell));
        if (first.add(cell) == found.size) reach(cell, chosen.place(cell), 0);
    }
    for (Int done = 0; done < found.size; done++)
        for (auto around = neighbors(board, found.items[done]); around.more();)
            if (const Int at = chosen.place(around.take()); at >= 0 && !is_reached[at])
                reach(chosen.cells[at], at, steps.items[done] + 1);
    return {found.list(), steps.items, index_for(found.list(), scratch)};
}

inline Dict<Cell, Int> distances(Plane board, Point start, List<Point> through) {
    return distances(board, List<Point>{&start, 1}, through);
}

template <class T> Board<T> transposed(const Board<T>& board) {
    const Box box = board.grid->box;
    require(board.grid->layout == Layout::square);
    const List<Point> members = copy_of(board.grid->members);
    for (Point& each : members) each = {each.y, each.x};
    sort(members.items, members.size, [](Point a, Point b) { return a.reading_order() < b.reading_order(); });
    const Grid* grid = grid_of(Layout::square, {box.top, box.left, box.height, box.width}, members);
    const Board<T> made = {{grid}, blank<List<T>>(grid->size)};
    for (Int at = 0; at < grid->size; at++) made.values[at] = item(board, {grid->cell_at(at).y, grid->cell_at(at).x});
    return made;
}

}  // namespace puzzle
