// Commands, nets and arrow dice, which compiled code otherwise leaves to `values/dice.py` and `values/nets.py`.
#pragma once
#include "engines/native/runtime/dice.hpp"

namespace puzzle {

constexpr Direction face_ways[] = {Direction::top,   Direction::bottom, Direction::north,
                                   Direction::south, Direction::east,   Direction::west};

template <class F> void each_command(Text commands, F act) {
    for (int way = 0; way < 4; way++)
        if (commands.size <= 5 && equal(lower(commands), square_sides[way])) return act(static_cast<Tip>(way));
    static constexpr Spelling signs = "NESWRL";
    for (const Char letter : commands)
        if (letter.code != ',' && !is_space(letter)) act(static_cast<Tip>(index(signs.text(), upper(letter))));
}

template <class F> void each_command(List<Text> commands, F act) {
    for (const Text& command : commands) each_command(command, act);
}

// Where a face, or an arrow that points that way, goes.
inline Direction turned(Direction way, Tip tip) {
    const int number = static_cast<int>(way);
    if (tip >= Tip::clockwise)
        return number < 8 ? static_cast<Direction>((number + (tip == Tip::clockwise ? 2 : 6)) & 7) : way;
    require(number % 2 == 0 || number > 8);
    const Direction ahead = square_sides[static_cast<int>(tip)];
    const Direction cycle[] = {Direction::top, ahead, Direction::bottom, opposite(ahead)};
    for (int at = 0; at < 4; at++)
        if (cycle[at] == way) return cycle[(at + 1) % 4];
    return way;
}

// An arrow die's handle has four bits for each face's arrow, above two zeros that tell it from other objects.
inline Direction arrow(Object die, Direction face) {
    return static_cast<Direction>(die.handle >> (2 + 4 * face_place(face)) & 15);
}

inline Int arrow_bits(Direction face, Direction way) { return static_cast<Int>(way) << (2 + 4 * face_place(face)); }

inline Object turned(Object die, Tip tip) {
    Int handle = 0;
    for (const Direction face : face_ways) handle |= arrow_bits(turned(face, tip), turned(arrow(die, face), tip));
    return {handle};
}

template <class T, class Commands> T after_commands(T value, Commands commands) {
    each_command(commands, [&](Tip tip) { value = turned(value, tip); });
    return value;
}

template <class T, class A, class B> Union<Null, Die<T>> orientation(Die<T> die, const A& top, const B& south) {
    for (const Die<T> pose : orientations(die))
        if (equal(top_face(pose), top) && equal(south_face(pose), south)) return as<Union<Null, Die<T>>>(pose);
    return {};
}

template <int Way> Object tipped(Object die) { return turned(die, static_cast<Tip>(Way)); }

inline Object roll(Object die, Direction way) {
    require((static_cast<int>(way) & 9) == 0);  // north, east, south or west
    return turned(die, static_cast<Tip>(static_cast<int>(way) / 2));
}

inline List<Direction> arrows(Object die) {
    return collect(counted(6, [=](Int at) { return arrow(die, face_ways[at]); }));
}

inline List<Object> orientations(Object die) {
    const Object north = tipped<0>(die);
    const Object lifted[] = {die, tipped<2>(die), north, tipped<3>(die), tipped<1>(die), tipped<0>(north)};
    const auto made = blank<List<Object>>(24);
    for (int at = 0; at < 24; at++) made[at] = at % 4 ? tipped<4>(made[at - 1]) : lifted[at / 4];
    return made;
}

inline Int difference(Object die, Object other) {
    Int found = 0;
    for (const Direction face : face_ways)
        if (arrow(die, face) != arrow(other, face)) found++;
    return found;
}

inline Int distance(Object die, Object other) {
    Int found = 6;
    for (const Object pose : orientations(die)) found = least(found, difference(pose, other));
    return found;
}

inline bool equivalent(Object die, Object other) { return distance(die, other) == 0; }

// The order of arrow dice in a set. No other object that an export has can be put in order.
inline int order_of_objects(Object one, Object other) {
    require(!((one.handle | other.handle) & 3), "a set holds word lists or patterns");
    return order(arrows(one), arrows(other));
}

inline Object canonical(Object die) {
    Object best = die;
    for (const Object pose : orientations(die)) best = order_of_objects(pose, best) < 0 ? pose : best;
    return best;
}

// A net, folded if it can be. The first square is the top, up the page is north, and the print faces outwards.
template <class T> struct Net {
    struct Square {
        Int x, y;
        T label;
        Direction face, up, right;
    };
    Builder<Square> squares;
    bool does_fold = false;

    template <class Row, class Empty> Net(List<Row> rows, const Empty& empty) {
        for (Int y = 0; y < rows.size; y++)
            for (Int x = 0; x < rows[y].size; x++)
                if (!equal(rows[y][x], empty))
                    squares.push({x, y, rows[y][x], Direction::top, Direction::north, Direction::east});
        if (squares.size != 6) return;
        // Four squares round a corner would put two on one face, so six different faces are enough.
        unsigned faces = 1 << face_place(Direction::top);
        Int folded = 1;
        for (Int done = 0; done < folded; done++)
            for (Int at = folded; at < 6; at++) {
                const Square from = squares.items[done];
                Square next = squares.items[at];
                const Int dx = next.x - from.x, dy = next.y - from.y;
                if (dx * dx + dy * dy != 1) continue;
                const Direction ahead = opposite(from.face), heading = dx ? from.right : from.up;
                const bool is_forwards = dx > 0 || dy < 0;
                const Direction bent = is_forwards ? ahead : from.face;
                next.face = is_forwards ? heading : opposite(heading);
                next.up = dx ? from.up : bent;
                next.right = dx ? bent : from.right;
                faces |= 1 << face_place(next.face);
                squares.items[at] = squares.items[folded];
                squares.items[folded++] = next;
            }
        does_fold = faces == 63;
    }

    List<Square> folded() const {
        require(does_fold);
        return squares.list();
    }
};

template <class R, class Empty> auto net_of(R net, const Empty& empty) {
    const auto rows = rows_given(net);
    return Net<typename decltype(rows)::Item::Item>(rows, empty);
}

template <class R, class Empty> bool folds(R net, const Empty& empty) { return net_of(net, empty).does_fold; }

template <class R, class Empty> auto fold(R net, const Empty& empty) {
    const auto squares = net_of(net, empty).folded();
    const auto labels = blank<List<decltype(squares.items->label)>>(6);
    for (const auto& square : squares) labels[face_place(square.face)] = square.label;
    return die_of(labels);
}

template <class R, class Empty> Object arrow_die(R net, const Empty& empty) {
    static constexpr Spelling signs = "^v><";
    Int handle = 0;
    for (const auto& square : net_of(net, empty).folded()) {
        const Int sign = index(signs.text(), square.label);
        const Direction way = sign < 2 ? square.up : square.right;
        handle |= arrow_bits(square.face, sign % 2 ? opposite(way) : way);
    }
    return {handle};
}

}  // namespace puzzle
