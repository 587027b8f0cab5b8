// Values as bytes, to and from Python. `wire.py` is the other end.
#pragma once
#include "engines/native/runtime/keep.hpp"

namespace puzzle {

template <class T>
inline constexpr bool is_raw = is_a<T, Kind::boolean, Kind::integer, Kind::real, Kind::character, Kind::direction>;

struct Writer {
    bool is_for_python;  // else the bytes only tell values apart
    Builder<Byte> bytes = {};

    [[gnu::noinline]] void raw(const void* data, Int size) {
        if (bytes.size + size > bytes.room)
            bytes.items = Builder<Byte>::moved(bytes.items, bytes.size, bytes.room = 2 * bytes.room + size + 64);
        copy_items(bytes.items + bytes.size, static_cast<const Byte*>(data), size);
        bytes.size += size;
    }

    // A grid is described the first time that Python meets it.
    [[gnu::noinline]] void write_grid(const Grid* grid) {
        write(grid->number);
        if (!is_for_python || grids->all[grid->number]->is_known_to_python) return;
        grids->all[grid->number]->is_known_to_python = true;
        const Pool& all = grids->descriptions;
        write(all.ends[grid->number] - all.start(grid->number));
        raw(all.at(grid->number), all.ends[grid->number] - all.start(grid->number));
    }

    template <class T> [[gnu::noinline]] void write_items(List<T> items) {
        write(items.size);
        if constexpr (is_raw<T>) raw(items.items, items.size * Int{sizeof(T)});
        else
            for (const T& item : items) write(item);
    }

    template <class T> void write(const T& value) {
        if constexpr (is_raw<T> || is_a<T, Kind::object>) raw(&value, sizeof value);
        else if constexpr (is_union<T>) {
            write(static_cast<Int>(value.tag));
            visit<void>(value, [&](const auto& one) { write(one); });
        } else if constexpr (is_a<T, Kind::tuple>) each_place<T::count>([&](auto i) { write(field<i.at>(value)); });
        else if constexpr (is_a<T, Kind::text, Kind::list, Kind::set>) write_items<typename T::Item>(value);
        else if constexpr (is_a<T, Kind::cell_bits>) write(members_of(value));
        else if constexpr (is_a<T, Kind::cell>) write_grid(value.grid), raw(&value, sizeof(Point));
        else if constexpr (is_a<T, Kind::dict>) write_items(value.keys), write_items(value.values());
        else if constexpr (is_a<T, Kind::board>) write_grid(value.grid), write_items(value.values);
        else if constexpr (is_a<T, Kind::plane>) write_grid(value.grid);
        else if constexpr (is_a<T, Kind::die>) write_items(value.faces());
        else if constexpr (is_a<T, Kind::stride>) write(value.way), write(value.times);
        else if constexpr (is_a<T, Kind::record>) write(value.fields);
        else if constexpr (!is_a<T, Kind::null>) fail();
    }
};

inline PerRun<Vector<const Grid*>> grids_from_python;

// Reads values from bytes, with no checks: Python has made sure of their types.
struct Reader {
    bool may_borrow = false;  // Python keeps the bytes until the run ends
    const Byte* at = exchange.data;

    void raw(void* to, Int size) {
        copy_items(static_cast<Byte*>(to), at, size);
        at += size;
    }

    RARE const Grid* read_grid() {
        Vector<const Grid*>& known = *grids_from_python.operator->();
        const Int number = read<Int>();
        if (number == known.size) {
            const auto parts = blank<List<Point>>(read<Int>() / Int{sizeof(Point)});
            raw(parts.items, parts.size * Int{sizeof(Point)});
            const Box box = {parts[1].x, parts[1].y, parts[2].x, parts[2].y};
            known.push(grid_of(static_cast<Layout>(parts[0].x), box, between(parts, 3, parts.size), parts[0].y));
            tenancy->is_for_good = true;
        }
        return known[number];
    }

    template <class S> S read_items() {
        using T = typename S::Item;
        const Int size = read<Int>();
        if constexpr (is_raw<T> && sizeof(T) == 1)
            if (may_borrow) return at += size, viewing<S>(reinterpret_cast<T*>(const_cast<Byte*>(at)) - size, size);
        const S made = blank<S>(size);
        if constexpr (is_raw<T>) raw(made.items, made.size * Int{sizeof(T)});
        else
            for (Int done = 0; done < made.size; done++) made[done] = read<T>();
        return made;
    }

    template <class T> T read() {
        T value{};
        if constexpr (is_raw<T> || is_a<T, Kind::object>) raw(&value, sizeof value);
        else if constexpr (is_union<T>) {
            const Int tag = read<Int>();
            each_place<T::count>([&](auto i) {
                if (tag == i.at) value = T::template of<i.at>(read<FieldType<i.at, typename T::Variants>>());
            });
        } else if constexpr (is_a<T, Kind::tuple>) {
            each_place<T::count>([&](auto i) { field<i.at>(value) = read<FieldType<i.at, T>>(); });
        } else if constexpr (is_a<T, Kind::text, Kind::list, Kind::set>) return read_items<T>();
        else if constexpr (is_a<T, Kind::cell>)
            value.grid = read_grid(), raw(static_cast<Point*>(&value), sizeof(Point));
        else if constexpr (is_a<T, Kind::dict>) {
            value.keys = read<List<typename T::Key>>();
            value.items = read<List<typename T::Item>>().items;
        } else if constexpr (is_a<T, Kind::board>)
            value.grid = read_grid(), value.values = read<List<typename T::Item>>();
        else if constexpr (is_a<T, Kind::plane>) value.grid = read_grid();
        else if constexpr (is_a<T, Kind::die>) return die_of(read<List<typename T::Item>>());
        else if constexpr (is_a<T, Kind::stride>) value.way = read<Direction>(), value.times = read<Int>();
        else if constexpr (is_a<T, Kind::record>) value.fields = read<typename T::Fields>();
        return value;
    }
};

template <class T> [[gnu::noinline]] bool send(Request request, Int number, const T& value) {
    Writer message{true};
    message.write(value);
    exchange.data = message.bytes.items;
    exchange.size = message.bytes.size;
    return ask(request, number);
}

// Data, or a fixed part of the rules that only Python can work out.
template <class T> T input(Int number) {
    require(ask(Request::input, number));
    return Reader{true}.read<T>();
}

template <class Result> struct Memo {
    static constexpr Int most = 1 << 22;
    Pool questions;
    Vector<Result> answers;
};

// What `compute` gave when the callback `Number` was first asked this question.
template <int Number, class Result, class Question, class Compute>
Result memoised(const Question& question, Compute compute) {
    static PerRun<Memo<Result>> memo;
    Writer key{false};
    key.write(question);
    const bool remembers = memo->answers.size < Memo<Result>::most;
    const Int number = remembers ? memo->questions.number_of(key.bytes.items, key.bytes.size) : most_int;
    if (number < memo->answers.size) return memo->answers[number];
    const Result answer = compute();
    if (remembers) memo->answers.push(keep(answer, lasting));
    return answer;
}

// An operation that Python carries out, once for each list of arguments.
template <int Number, class Result, class... Argument> Result in_python(const Argument&... arguments) {
    const auto question = tuple(arguments...);
    return memoised<Number, Result>(question, [&] {
        require(send(Request::call, Number, question));
        return Reader{}.read<Result>();
    });
}

template <class T> int order_in_python(const T& a, const T& b) {
    if constexpr (has_python && is_a<T, Kind::object>) {
        require(send(Request::order, 0, tuple(a, b)));
        return static_cast<int>(Reader{}.read<Int>());
    } else if constexpr (is_a<T, Kind::object>) return order_of_objects(a, b);
    else fail("a set holds values that only Python can put in order");
}

}  // namespace puzzle
