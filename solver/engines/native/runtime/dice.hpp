// Dice. Faces are in the order top, bottom, north, south, east, west.
#pragma once
#include "engines/native/runtime/wire.hpp"

namespace puzzle {

template <class T> struct Poses {
    Pool faces;
    Vector<Pose<T>*> all;
};
template <class T> inline PerRun<Poses<T>> poses;

template <class T> [[gnu::noinline]] Die<T> die_of(List<T> faces) {
    Writer key{false};
    key.write(faces);
    const Int number = poses<T>->faces.number_of(key.bytes.items, key.bytes.size);
    if (number == poses<T>->all.size) {
        Pose<T>* made = lasting.take<Pose<T>>(1);
        *made = {{}, {}, number};
        for (int face = 0; face < 6; face++) made->faces[face] = keep(faces[face], lasting);
        poses<T>->all.push(made);
    }
    return {poses<T>->all[number]};
}

template <class T> inline Die<T> die(T top, T bottom, T north, T south, T east, T west) {
    return die_of(list_of<T>({top, bottom, north, south, east, west}));
}

inline Die<Int> ordinary_die() { return die<Int>(1, 6, 5, 2, 3, 4); }

enum class Tip : Byte { north, east, south, west, clockwise, counterclockwise };

template <class T> RARE void learn_turn(Pose<T>* pose, int tip) {
    // For each roll or turn and each face, the face that moves to its place.
    constexpr Byte from[6][6] = {{3, 2, 0, 1, 4, 5}, {5, 4, 2, 3, 0, 1}, {2, 3, 1, 0, 4, 5},
                                 {4, 5, 2, 3, 1, 0}, {0, 1, 5, 4, 2, 3}, {0, 1, 4, 5, 3, 2}};
    T faces[6];
    for (int face = 0; face < 6; face++) faces[face] = pose->faces[from[tip][face]];
    pose->turned[tip] = die_of(List<T>{faces, 6}).pose;
}

template <class T> INLINE Die<T> turned(Die<T> die, Tip tip) {
    Pose<T>*& next = die.pose->turned[static_cast<int>(tip)];
    if (__builtin_expect(!next, 0)) learn_turn(die.pose, static_cast<int>(tip));
    return {next};
}

template <class T> INLINE Die<T> roll(Die<T> die, Direction way) {
    require((static_cast<int>(way) & 9) == 0);
    return turned(die, static_cast<Tip>(static_cast<int>(way) / 2));
}

template <class T> INLINE Die<T> roll_north(Die<T> die) { return turned(die, Tip::north); }
template <class T> INLINE Die<T> roll_south(Die<T> die) { return turned(die, Tip::south); }
template <class T> INLINE Die<T> roll_east(Die<T> die) { return turned(die, Tip::east); }
template <class T> INLINE Die<T> roll_west(Die<T> die) { return turned(die, Tip::west); }
template <class T> INLINE Die<T> rotate_clockwise(Die<T> die) { return turned(die, Tip::clockwise); }
template <class T> INLINE Die<T> rotate_counterclockwise(Die<T> die) { return turned(die, Tip::counterclockwise); }
template <class T> INLINE T top_face(Die<T> die) { return die.pose->faces[0]; }
template <class T> INLINE T bottom_face(Die<T> die) { return die.pose->faces[1]; }
template <class T> INLINE T north_face(Die<T> die) { return die.pose->faces[2]; }
template <class T> INLINE T south_face(Die<T> die) { return die.pose->faces[3]; }
template <class T> INLINE T east_face(Die<T> die) { return die.pose->faces[4]; }
template <class T> INLINE T west_face(Die<T> die) { return die.pose->faces[5]; }
template <class T> INLINE List<T> faces(Die<T> die) { return die.faces(); }

INLINE Int face_place(Direction face) {
    constexpr Int places[] = {2, -1, 4, -1, 3, -1, 5, -1, 0, 1};
    return present(places[static_cast<int>(face)]);
}

template <class T> INLINE T item(Die<T> die, Direction face) { return die.pose->faces[face_place(face)]; }

template <class T> inline Die<T> with_item(Die<T> die, Direction face, const T& label) {
    return die_of(with_item(die.faces(), face_place(face), label));
}

template <class T> List<Die<T>> orientations(Die<T> die) {
    const Die<T> north = roll_north(die);
    const Die<T> lifted[] = {die, roll_south(die), north, roll_west(die), roll_east(die), roll_north(north)};
    const auto made = blank<List<Die<T>>>(24);
    for (int at = 0; at < 24; at++) made[at] = at % 4 ? rotate_clockwise(made[at - 1]) : lifted[at / 4];
    return made;
}

template <class T, class U> inline bool equivalent(Die<T> die, Die<U> other) { return is_in(other, orientations(die)); }

template <class T> Die<T> canonical(Die<T> die) {
    for (const Die<T> pose : orientations(die))
        if (comes_before(pose, die)) die = pose;
    return die;
}

}  // namespace puzzle
