// The types of values. Each is a plain struct that is copied freely, and its parts live in an arena.
#pragma once
#include "engines/native/runtime/memory.hpp"

namespace puzzle {

enum class Kind : Byte {
    never,
    null,
    boolean,
    integer,
    real,
    character,
    text,
    direction,
    stride,
    point,
    cell,
    tuple,
    list,
    set,
    cell_bits,
    dict,
    board,
    plane,
    die,
    record,
    object,
    choice,
    stream,
    other
};

template <class A, class B> inline constexpr bool is_same = false;
template <class A> inline constexpr bool is_same<A, A> = true;

// The type of what always fails.
struct Never {
    static constexpr Kind kind = Kind::never;
    template <class T> operator T() const { fail(); }
};

inline Never failure(Int site) { fail(nullptr, site); }

struct Null {
    static constexpr Kind kind = Kind::null;
};

// A function. Its type says which it is, so it needs no data.
struct Function {
    static constexpr Kind kind = Kind::other;
};

// A text of one letter.
struct Char {
    static constexpr Kind kind = Kind::character;
    Letter code;
};

template <class T> struct List {
    static constexpr Kind kind = Kind::list;
    using Item = T;
    T* items;
    Int size;

    T& operator[](Int at) const { return items[at]; }
    T* end() const { return items + size; }
    T* begin() const {
        if (size > 256) spend(size);
        return items;
    }
};

struct Text : List<Char> {
    static constexpr Kind kind = Kind::text;
};

enum class Direction : Byte { north, north_east, east, south_east, south, south_west, west, north_west, top, bottom };

struct Stride {
    static constexpr Kind kind = Kind::stride;
    Direction way;
    Int times;
};

// A cell or a pair of integers, where either will do.
struct Point {
    static constexpr Kind kind = Kind::point;
    int x, y;

    INLINE Bits both() const { return static_cast<Bits>(static_cast<unsigned>(y)) << 32 | static_cast<unsigned>(x); }
    Int reading_order() const { return y * (1LL << 32) + x; }
};

struct Grid;
INLINE const Grid* the_one_grid();

// Stands for a pointer where there is only one grid to point to, and takes no room.
struct OneGrid {
    OneGrid() = default;
    INLINE OneGrid(const Grid*) {}
    INLINE operator const Grid*() const { return the_one_grid(); }
    INLINE const Grid* operator->() const { return the_one_grid(); }
};
template <bool IsOne> struct GridPointers {
    using Type = OneGrid;
};
template <> struct GridPointers<false> {
    using Type = const Grid*;
};
using GridPointer = GridPointers<has_one_grid>::Type;

struct Cell : Point {
    static constexpr Kind kind = Kind::cell;
    static constexpr int count = 2;
    [[no_unique_address]] GridPointer grid;
};

struct Index;

// Its members are in the order that a loop takes them.
template <class T> struct Set : List<T> {
    static constexpr Kind kind = Kind::set;
    const Index* index;
};

// If all the members are from 0 to 63, `bits` may have a bit for each. It is 0 if they are not, or if no one has
// looked.
template <> struct Set<Int> : List<Int> {
    static constexpr Kind kind = Kind::set;
    const Index* index;
    Bits bits;
    INLINE bool has_bits() const { return bits || !size; }
};

struct CellBits {
    static constexpr Kind kind = Kind::cell_bits;
    [[no_unique_address]] GridPointer grid;
    Bits* words;
    int size;
    bool is_listed = false;  // `words` has a member in each, which only an export allows
};

template <class K, class V> struct Dict {
    static constexpr Kind kind = Kind::dict;
    using Key = K;
    using Item = V;
    List<K> keys;
    V* items;
    const Index* index;

    List<V> values() const { return {items, keys.size}; }
};

struct Plane {
    static constexpr Kind kind = Kind::plane;
    [[no_unique_address]] GridPointer grid;
};

template <class T> struct Board : Plane {
    static constexpr Kind kind = Kind::board;
    using Item = T;
    List<T> values;
};

// A die in one orientation. Poses are interned, so rolling is a table lookup.
template <class T> struct Pose {
    T faces[6];
    Pose* turned[6];
    Int number;
};

template <class T> struct Die {
    static constexpr Kind kind = Kind::die;
    using Item = T;
    Pose<T>* pose;

    List<T> faces() const { return {pose->faces, 6}; }
};

// A value that stays in Python. Equal ones share a handle, unless it is negative.
struct Object {
    static constexpr Kind kind = Kind::object;
    Int handle;
};

template <int I> struct Place {
    static constexpr int at = I;
};
template <int... I> struct Places {};
template <int N, int... I> struct CountTo : CountTo<N - 1, N - 1, I...> {};
template <int... I> struct CountTo<0, I...> {
    using Each = Places<I...>;
};

template <class F, int... I> INLINE bool all_of(Places<I...>, [[maybe_unused]] F test) {
    return (test(Place<I>{}) && ...);
}

// Calls `test` with each Place below N, until one gives false.
template <int N, class F> INLINE bool all_places(F test) { return all_of(typename CountTo<N>::Each{}, test); }

template <int N, class F> INLINE void each_place(F act) {
    all_places<N>([&](auto place) INLINED { return act(place), true; });
}

template <int I, class T> struct Slot {
    T value;
};
template <class Each, class... T> struct Slotted;
template <int... I, class... T> struct Slotted<Places<I...>, T...> : Slot<I, T>... {};

// A list whose length, and the type of each item, are known.
template <class... T> struct Tuple : Slotted<typename CountTo<sizeof...(T)>::Each, T...> {
    static constexpr Kind kind = Kind::tuple;
    static constexpr int count = sizeof...(T);
};

template <class... T> INLINE Tuple<T...> tuple(T... items) { return {{{items}...}}; }
template <int I, class T> INLINE T& field(Slot<I, T>& slot) { return slot.value; }
template <int I, class T> INLINE const T& field(const Slot<I, T>& slot) { return slot.value; }
template <int I, class T> INLINE const T& field(const List<T>& list) { return list[I]; }
template <int I> INLINE Int field(Cell cell) { return I ? cell.y : cell.x; }
template <int I, class T> T type_in(const Slot<I, T>*);
template <int I, class T> using FieldType = decltype(type_in<I>(static_cast<T*>(nullptr)));

// Records with the same names of fields have the same number. An answer has 0, and cannot be compared.
template <int Names, class F> struct Record {
    static constexpr Kind kind = Kind::record;
    static constexpr int names = Names;
    using Fields = F;
    F fields;
};

template <class... T> constexpr Int largest_size() {
    Int most = 0;
    return ((most = static_cast<Int>(sizeof(T)) > most ? static_cast<Int>(sizeof(T)) : most), ...), most;
}

// A value of one of several types, no two of which are of one family.
template <class... T> struct Union {
    static constexpr Kind kind = Kind::choice;
    static constexpr int count = sizeof...(T);
    using Variants = Tuple<T...>;
    Bits words[(largest_size<T...>() + 7) / 8];
    int tag;

    template <int I> INLINE static Union of(FieldType<I, Variants> value) {
        Union made{{}, I};
        __builtin_memcpy(made.words, &value, sizeof value);
        return made;
    }
};

template <int I, class U> INLINE auto variant(const U& choice) {
    FieldType<I, typename U::Variants> value;
    __builtin_memcpy(static_cast<void*>(&value), choice.words, sizeof value);
    return value;
}

template <class Result, int I = 0, class U, class F> INLINE Result visit(const U& choice, F act) {
    if constexpr (I + 1 < U::count)
        if (choice.tag != I) return visit<Result, I + 1>(choice, act);
    return act(variant<I>(choice));
}

template <class T> inline constexpr Kind kind_of = T::kind;
template <> inline constexpr Kind kind_of<bool> = Kind::boolean;
template <> inline constexpr Kind kind_of<Int> = Kind::integer;
template <> inline constexpr Kind kind_of<Real> = Kind::real;
template <> inline constexpr Kind kind_of<Bits> = Kind::other;
template <> inline constexpr Kind kind_of<Direction> = Kind::direction;

template <class T, Kind... Kinds> inline constexpr bool is_a = ((kind_of<T> == Kinds) || ...);
template <class T> inline constexpr bool is_number = is_a<T, Kind::boolean, Kind::integer>;
template <class A, class B>
inline constexpr bool are_reals =
    (is_same<A, Real> && (is_same<B, Real> || is_number<B>)) || (is_number<A> && is_same<B, Real>);
template <class T> inline constexpr bool is_text = is_a<T, Kind::character, Kind::text, Kind::direction>;
template <class T> inline constexpr bool is_counted = is_a<T, Kind::tuple, Kind::cell>;
template <class T> inline constexpr bool is_sequence = is_counted<T> || is_a<T, Kind::list>;
template <class T> inline constexpr bool is_union = is_a<T, Kind::choice>;

// Whether it points into no arena that is ever released.
template <class T>
inline constexpr bool is_flat = !is_a<T, Kind::text, Kind::list, Kind::set, Kind::cell_bits, Kind::dict, Kind::board>;
template <class... T> inline constexpr bool is_flat<Tuple<T...>> = (is_flat<T> && ...);
template <class... T> inline constexpr bool is_flat<Union<T...>> = (is_flat<T> && ...);
template <int Names, class F> inline constexpr bool is_flat<Record<Names, F>> = is_flat<F>;

template <class T> inline constexpr bool has_grid = is_a<T, Kind::cell, Kind::cell_bits, Kind::board, Kind::plane>;
template <template <class...> class Holder, class... T>
inline constexpr bool has_grid<Holder<T...>> = is_a<Holder<T...>, Kind::board> || (has_grid<T> || ...);
template <int Names, class F> inline constexpr bool has_grid<Record<Names, F>> = has_grid<F>;

template <class T> INLINE Int length(const T& value) {
    if constexpr (is_counted<T>) return T::count;
    else if constexpr (is_a<T, Kind::dict>) return value.keys.size;
    else if constexpr (is_a<T, Kind::board>) return value.values.size;
    else return value.size;
}

// A new list, text or set whose items are still to be written.
template <class S> INLINE S blank(Int size) {
    S made{};
    made.items = make<typename S::Item>(size);
    made.size = size;
    return made;
}

template <class S> INLINE S viewing(typename S::Item* items, Int size) {
    S made{};
    made.items = items;
    made.size = size;
    return made;
}

template <class T> INLINE void copy_items(T* to, const T* from, Int count) {
    // Linked with no C library, `memcpy` would bind to its oldest and slowest version.
    if (count > 0) __builtin_memmove(static_cast<void*>(to), from, count * sizeof(T));
}

// Gathers a list of unknown length.
template <class T> struct Builder {
    T* items = nullptr;
    Int size = 0;
    Int room = 0;
    Int earlier_stamps = 0;  // so that no stamp comes again after a `Compactor` has been at work

    INLINE void push(const T& item) {
        if (__builtin_expect(size == room, 0)) {
            items = moved(items, size, room = 2 * room + 8);
        }
        items[size++] = item;
    }

    [[gnu::noinline]] static T* moved(const T* old, Int size, Int room) {
        T* made = make<T>(room);
        copy_items(made, old, size);
        return made;
    }

    // A first guess at the size; the list still grows if it must.
    INLINE void reserve(Int count) { items = make<T>(room = count); }

    void append(List<T> more) {
        for (const T& item : more) push(item);
    }

    // Changes whenever it comes to hold something new in the scratch arena.
    Int stamp() const { return earlier_stamps + (is_flat<T> ? room : size); }
    List<T> list() const { return {items, size}; }
};

template <class T> INLINE T same(T value) { return value; }

}  // namespace puzzle
