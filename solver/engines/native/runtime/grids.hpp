// Which cells a board has, and how to step between them. `values/lattices.py` has the same geometry.
#pragma once
#include "engines/native/runtime/streams.hpp"
#include "engines/native/runtime/text.hpp"

namespace puzzle {

enum class Layout : int { square, axial, odd_row, even_row, odd_column, even_column };

constexpr char too_far[] = "a cell is too far from the origin";
constexpr Int farthest = 1 << 29;

INLINE Point point(Int x, Int y) {
    if (__builtin_expect(((static_cast<Bits>(x) + farthest) | (static_cast<Bits>(y) + farthest)) >= 2 * farthest, 0))
        fail(too_far);
    return {static_cast<int>(x), static_cast<int>(y)};
}

constexpr Point square_steps[] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
constexpr Direction square_sides[] = {Direction::north, Direction::east, Direction::south, Direction::west};

INLINE Point shifted(Point from, Point by) {
    if (__builtin_add_overflow(from.x, by.x, &from.x) || __builtin_add_overflow(from.y, by.y, &from.y)) fail(too_far);
    return from;
}

// Adds with wrap-around. A coordinate that wraps is on no finite board, so that does no harm.
INLINE Point wrapped(Point from, Point by) {
    return {static_cast<int>(from.x + 0U + by.x), static_cast<int>(from.y + 0U + by.y)};
}

struct Box {
    int left, top, width, height;
};

// A board's cells and geometry. Grids are interned, so equal ones are one object.
struct Grid {
    Box box;
    const int* places;  // of the box's cells in reading order, or -1; null if the board fills its box
    Point parity;       // masks for x and y: steps differ by whether the one that counts is odd
    Point offsets[2][direction_count];
    unsigned ways;  // a bit for each direction that is a step
    Layout layout;
    bool is_endless, is_offset, has_flat_top;
    int even_shift, side_count;
    Direction sides[6];
    Int size, number;
    List<Point> members;  // only if there are `places`
    mutable bool is_known_to_python;
    mutable Int cached_in_case;
    mutable List<Cell> cells;
    mutable List<List<Cell>> lines[2];

    INLINE Int place_in_box(Point at) const {
        const unsigned x = static_cast<unsigned>(at.x) - (has_only_squares ? 0 : box.left);
        const unsigned y = static_cast<unsigned>(at.y) - (has_only_squares ? 0 : box.top);
        if (x >= static_cast<unsigned>(box.width) || y >= static_cast<unsigned>(box.height)) return -1;
        const Int in_box = static_cast<Int>(y) * box.width + x;
        if (in_box < 0) __builtin_unreachable();
        return in_box;
    }

    // The cell's place in reading order, or -1 if it is off the board.
    INLINE Int place(Point at) const {
        const Int in_box = place_in_box(at);
        return has_only_squares || in_box < 0 || __builtin_expect(!places, 1) ? in_box : places[in_box];
    }

    INLINE bool has(Point at) const { return place(at) >= 0 || (!has_only_squares && is_endless); }

    Cell cell_at(Int at) const {
        if (places) return {members[at], this};
        return {{static_cast<int>(box.left + at % box.width), static_cast<int>(box.top + at / box.width)}, this};
    }

    INLINE Point offset(Point from, Direction way) const {
        if constexpr (has_only_squares) return square_steps[static_cast<int>(way)];
        return offsets[(from.x & parity.x) | (from.y & parity.y)][static_cast<int>(way)];
    }

    // The point at an offset of (q, r) in axial coordinates.
    Point moved(Point from, Int q, Int r) const {
        const Point by = point(q, r);
        Int x = from.x + static_cast<Int>(by.x), y = from.y + static_cast<Int>(by.y);
        if (has_flat_top) y += ((x + even_shift) >> 1) - ((from.x + Int{even_shift}) >> 1);
        else if (is_offset) x += ((y + even_shift) >> 1) - ((from.y + Int{even_shift}) >> 1);
        return point(x, y);
    }

    Point axial_step(Direction way) const {
        constexpr Point pointy[] = {{}, {1, -1}, {1, 0}, {0, 1}, {}, {-1, 1}, {-1, 0}, {0, -1}};
        constexpr Point flat[] = {{0, -1}, {1, -1}, {}, {1, 0}, {0, 1}, {-1, 1}, {}, {-1, 0}};
        const int number = static_cast<int>(way);
        require(ways >> number & 1);
        return layout == Layout::square ? square_steps[number] : has_flat_top ? flat[number] : pointy[number];
    }

    void set_layout(Layout chosen) {
        layout = chosen;
        is_offset = layout > Layout::axial;
        has_flat_top = layout >= Layout::odd_column;
        even_shift = layout == Layout::even_row || layout == Layout::even_column;
        parity = {has_flat_top, is_offset && !has_flat_top};
        ways = layout == Layout::square ? 0xFF : has_flat_top ? 0xBB : 0xEE;
        if constexpr (has_only_squares) side_count = 4, copy_items(sides, square_sides, 4);  // with no `offsets`
        else list_steps();
    }

    void set_members(List<Point> given) {
        if (size > 16 * megabyte + 16 * given.size) fail("a board's cells are too far apart");
        int* found = lasting.take<int>(size);
        __builtin_memset(found, -1, size * sizeof(int));
        members = {lasting.take<Point>(given.size), given.size};
        for (int at = 0; at < given.size; at++) found[place(members[at] = given[at])] = at;
        places = found;
        size = given.size;
    }

    void list_steps() {
#pragma GCC unroll 1
        for (int each = 0; each < 16; each++) {
            const int odd = each / 8, number = each % 8;
            const auto way = static_cast<Direction>(number);
            if (!(ways >> number & 1)) continue;
            const Point by = axial_step(way), to = moved({odd, odd}, by.x, by.y);
            offsets[odd][number] = {to.x - odd, to.y - odd};
            if (!odd && (layout != Layout::square || number % 2 == 0)) sides[side_count++] = way;
        }
    }
};

struct Grids {
    Pool descriptions;
    Vector<const Grid*> all;
};
inline PerRun<Grids> grids;

// `members` are in reading order, and none are given for a board that fills its box.
RARE inline const Grid* interned_grid(Layout layout, Box box, List<Point> members, bool is_endless) {
    const Point head[] = {{static_cast<int>(layout), is_endless}, {box.left, box.top}, {box.width, box.height}};
    const List<Point> description = concatenate(list_of(head), members);
    const Int number = grids->descriptions.number_of(description.items, description.size * Int{sizeof(Point)});
    if (number < grids->all.size) return grids->all[number];
    point(static_cast<Int>(box.left) + box.width, static_cast<Int>(box.top) + box.height);
    Grid* made = lasting.take<Grid>(1);
    *made = {};
    made->box = box;
    made->is_endless = is_endless;
    made->number = number;
    made->size = checked_size(box.width, box.height);
    made->set_layout(layout);
    if constexpr (!has_only_squares)
        if (members.size) made->set_members(members);
    grids->all.push(made);
    return made;
}

// The only grid. Each case of a judge may replace it, unless a value that outlasts the case is on it.
inline Grid one_grid;
struct Tenancy {
    Int in_case;  // plus one
    bool is_for_good;
};
inline PerRun<Tenancy> tenancy;
INLINE const Grid* the_one_grid() { return &one_grid; }

RARE inline const Grid* grid_of(Layout layout, Box box, List<Point> members = {}, bool is_endless = false) {
    const Grid* found = interned_grid(layout, box, members, is_endless);
    if constexpr (!has_one_grid) return found;
    const bool is_taken = tenancy->in_case && (tenancy->is_for_good || tenancy->in_case == case_number + 1);
    const bool is_rectangle = layout == Layout::square && !box.left && !box.top && !members.size && !is_endless;
    if (is_taken ? found->number != one_grid.number : has_only_squares && !is_rectangle) stop(Status::needs_any_grids);
    if (!is_taken) one_grid = *found;
    tenancy->in_case = case_number + 1;
    return &one_grid;
}

RARE inline Layout layout_named(Text name) {
    static constexpr const char* names[] = {"square", "axial", "odd_row", "even_row", "odd_column", "even_column"};
    for (int each = 0; each < 6; each++)
        if (equal(name, ascii(names[each]))) return static_cast<Layout>(each);
    fail();
}

inline Plane plane(Text layout) { return {grid_of(layout_named(layout), {}, {}, true)}; }
INLINE Int x_of(Cell cell) { return cell.x; }
INLINE Int y_of(Cell cell) { return cell.y; }
INLINE Cell cell_at(Plane board, Int x, Int y) { return {point(x, y), board.grid}; }

INLINE List<Direction> directions(Plane board) {
    if constexpr (has_only_squares) return {const_cast<Direction*>(square_sides), 4};
    return {const_cast<Direction*>(board.grid->sides), board.grid->side_count};
}

INLINE Cell step(Cell from, Direction way) {
    require(has_only_squares ? way < Direction::top : from.grid->ways >> static_cast<int>(way) & 1);
    const Point by = from.grid->offset(from, way);
    return {shifted(from, by), from.grid};
}

inline Cell step(Cell from, Stride stride) {
    const Point by = from.grid->axial_step(stride.way);
    return {from.grid->moved(from, multiply(by.x, stride.times), multiply(by.y, stride.times)), from.grid};
}

INLINE Cell step(Cell from, Point by) {
    require(has_only_squares || !from.grid->is_offset);
    return {shifted(from, by), from.grid};
}

INLINE Cell step_back(Cell from, Direction way) { return step(from, opposite(way)); }
inline Cell step_back(Cell from, Stride stride) { return step(from, negate(stride)); }
INLINE bool is_in(Point at, Plane board) { return board.grid->has(at); }

// The new value of a cell variable, which must stay on its board.
template <class Old> INLINE Cell on_board(Cell cell, const Old&) {
    if (!cell.grid->has(cell)) off_board = true;
    return cell;
}

INLINE Cell on_board(Point at, Cell old) { return on_board(Cell{at, old.grid}, Null{}); }

INLINE Int distance(Plane board, Point a, Point b) {
    const Grid& grid = *board.grid;
    auto size = [](Int number) { return number < 0 ? -number : number; };
    Int q = static_cast<Int>(a.x) - b.x, r = static_cast<Int>(a.y) - b.y;
    if (has_only_squares || grid.layout == Layout::square) return size(q) + size(r);
    if (grid.has_flat_top) r += ((b.x + Int{grid.even_shift}) >> 1) - ((a.x + Int{grid.even_shift}) >> 1);
    else if (grid.is_offset) q += ((b.y + Int{grid.even_shift}) >> 1) - ((a.y + Int{grid.even_shift}) >> 1);
    return (size(q) + size(r) + size(q + r)) / 2;
}

struct Neighbors {
    Cell middle, next;
    int side;

    INLINE bool more() {
        const Grid& grid = *middle.grid;
        for (const List<Direction> sides = directions({&grid}); side < sides.size;) {
            const Point by = grid.offset(middle, sides[side++]);
            next = {has_only_squares ? wrapped(middle, by) : shifted(middle, by), &grid};
            if (grid.has(next)) return true;
        }
        return false;
    }
    INLINE Cell take() const { return next; }
};

INLINE Neighbors neighbors(Plane board, Point at) { return spend(6), Neighbors{{at, board.grid}, {}, 0}; }

template <class By> struct Ray {
    Cell at;
    By by;

    INLINE bool more() { return spend(1), at.grid->has(at); }
    INLINE Cell take() {
        const Cell taken = at;
        at = step(at, by);
        return taken;
    }
};

template <class By> INLINE Ray<By> ray(Plane board, Point from, By by) {
    const Cell start = {from, board.grid}, first = step(start, by);
    require(!equal(first, start) || !board.grid->has(first));
    return {first, by};
}

RARE inline void list_cells(const Grid& grid) {
    grid.cells = {per_case.take<Cell>(grid.size), grid.size};
    for (Int at = 0; at < grid.size; at++) grid.cells[at] = grid.cell_at(at);
    grid.lines[0] = grid.lines[1] = {};
    grid.cached_in_case = case_number + 1;
}

INLINE List<Cell> cells(Plane board) {
    if (board.grid->cached_in_case != case_number + 1) list_cells(*board.grid);
    return board.grid->cells;
}

RARE inline void list_lines(const Grid& grid, bool are_rows) {
    const Int count = are_rows ? grid.box.height : grid.box.width, length = are_rows ? grid.box.width : grid.box.height;
    const List<List<Cell>> lines = {per_case.take<List<Cell>>(count), count};
    Cell* next = per_case.take<Cell>(grid.size);
    for (int line = 0; line < count; line++) {
        Cell* first = next;
        for (int along = 0; along < length; along++) {
            const Point at = {grid.box.left + (are_rows ? along : line), grid.box.top + (are_rows ? line : along)};
            if (grid.has(at)) *next++ = {at, &grid};
        }
        lines[line] = {first, next - first};
    }
    grid.lines[are_rows] = lines;
}

inline List<List<Cell>> lines_of(Plane board, bool are_rows) {
    cells(board);
    if (!board.grid->lines[are_rows].items) list_lines(*board.grid, are_rows);
    return board.grid->lines[are_rows];
}

inline List<List<Cell>> rows(Plane board) { return lines_of(board, true); }
inline List<List<Cell>> columns(Plane board) { return lines_of(board, false); }
INLINE Int width(Plane board) { return board.grid->box.width; }
INLINE Int height(Plane board) { return board.grid->box.height; }

}  // namespace puzzle
