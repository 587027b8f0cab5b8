// Packing the values that hold other values.
#pragma once
#include "engines/native/search/cell_codecs.hpp"

namespace puzzle {

template <class... T> struct Codec<Tuple<T...>, Kind::tuple> : Width {
    static constexpr int count = sizeof...(T);
    Tuple<Codec<T>...> parts;
    Int total = 0;

    // `IsNarrow` is for a caller that knows the parts to fit side by side. A copy of the layout can then be in
    // registers.
    template <bool IsNarrow = false> INLINE Bits joined(const Bits* codes, Packing& packing, Bits& misfit) const {
        if (!IsNarrow && __builtin_expect(total > 64, 0)) return interned(codes, packing, misfit).noted_in(misfit);
        Bits code = 0;
        each_place<count>([&](auto i) INLINED { code = code << (field<i.at>(parts).bits & 63) | codes[i.at]; });
        return code;
    }

    template <bool IsNarrow = false> INLINE void split(Bits code, Bits* codes, const Packing& packing) const {
        if (!IsNarrow && __builtin_expect(total > 64, 0)) return look_up(code, codes, packing);
        each_place<count>([&](auto i) INLINED {
            const Width& part = field<count - 1 - i.at>(parts);
            codes[count - 1 - i.at] = code & part.mask;
            code >>= part.bits & 63;
        });
    }

    [[gnu::noinline]] Code interned(const Bits* codes, Packing& packing, Bits misfit) const {
        BitWriter writer(total);
        each_place<count>([&](auto i) { writer.put(codes[i.at], field<i.at>(parts).bits); });
        return writer.interned(packing, misfit);
    }

    [[gnu::noinline]] void look_up(Bits code, Bits* codes, const Packing& packing) const {
        BitReader reader(packing, code);
        each_place<count>([&](auto i) { codes[i.at] = reader.get(field<i.at>(parts).bits, field<i.at>(parts).mask); });
    }

    // Each is made in its place: a copy of what has just been written stalls the processor.
    template <int... I> INLINE Tuple<T...> decoded(Places<I...>, const Bits* codes, const Packing& packing) const {
        return {{{field<I>(parts).decode(codes[I], packing)}...}};
    }

    INLINE Tuple<T...> from_codes(const Bits* codes, const Packing& packing) const {
        return decoded(typename CountTo<count>::Each{}, codes, packing);
    }

    template <bool IsNarrow = false>
    INLINE Bits encode(const Tuple<T...>& value, Packing& packing, Bits& misfit) const {
        Bits codes[count];
        each_place<count>(
            [&](auto i) INLINED { codes[i.at] = field<i.at>(parts).encode(field<i.at>(value), packing, misfit); });
        return joined<IsNarrow>(codes, packing, misfit);
    }

    template <bool IsNarrow = false> INLINE Tuple<T...> decode(Bits code, const Packing& packing) const {
        Bits codes[count];
        split<IsNarrow>(code, codes, packing);
        return from_codes(codes, packing);
    }

    RARE void admit(const Tuple<T...>& value) {
        each_place<count>([&](auto i) { field<i.at>(parts).admit(field<i.at>(value)); });
    }

    RARE void settle(Packing& packing) {
        total = 0;
        each_place<count>([&](auto i) { field<i.at>(parts).settle(packing), total += field<i.at>(parts).bits; });
        set_width(total > 64 ? packing.pool_bits : total);
    }
};

template <class T> struct ListCodec : Width {
    Codec<Int> size;
    Codec<T> item;
    Int longest = 0;
    bool is_interned = false;

    INLINE Bits encode(List<T> list, Packing& packing, Bits& misfit) const {
        return (is_interned ? interned(list, packing) : side_by_side(list, packing)).noted_in(misfit);
    }

    Code side_by_side(List<T> list, Packing& packing) const {
        Bits code = 0, misfit = list.size > longest;
#pragma GCC unroll 1
        for (Int at = list.size - 1; at >= 0; at--)
            code = code << (item.bits & 63) | item.encode(list[at], packing, misfit);
        code = code << size.bits | size.encode(list.size, packing, misfit);
        return {code, misfit};
    }

    [[gnu::noinline]] Code interned(List<T> list, Packing& packing) const {
        Bits misfit = 0;
        BitWriter writer(size.bits + list.size * item.bits);
        writer.put(size.encode(list.size, packing, misfit), size.bits);
        for (const T& each : list) writer.put(item.encode(each, packing, misfit), item.bits);
        return writer.interned(packing, misfit);
    }

    List<T> decode(Bits code, const Packing& packing) const {
        if (is_interned) return look_up(code, packing);
        const auto list = blank<List<T>>(size.decode(code & size.mask, packing));
        code >>= size.bits;
        for (Int at = 0; at < list.size; at++, code >>= item.bits & 63)
            list[at] = item.decode(code & item.mask, packing);
        return list;
    }

    [[gnu::noinline]] List<T> look_up(Bits code, const Packing& packing) const {
        BitReader reader(packing, code);
        const auto list = blank<List<T>>(size.decode(reader.get(size.bits, size.mask), packing));
        for (T& each : list) each = item.decode(reader.get(item.bits, item.mask), packing);
        return list;
    }

    RARE void admit(List<T> list) {
        size.admit(list.size);
        longest = greatest(longest, list.size);
        for (const T& each : list) item.admit(each);
    }

    RARE void settle(Packing& packing) {
        item.settle(packing);
        if (!item.bits) longest = size.base + static_cast<Int>(size.mask);
        is_interned = size.bits + longest * item.bits > 64;
        set_width(is_interned ? packing.pool_bits : size.bits + longest * item.bits);
    }
};

template <class T> struct Codec<List<T>, Kind::list> : ListCodec<T> {};

// Such sets seldom change, and few different ones are met, so they are interned. Once one is listed, all are.
template <> struct Codec<CellBits> : Width {
    const Grid* grid = nullptr;
    Int count = 0;
    ListCodec<Cell> list;
    bool are_listed = false;
    mutable Bits last_code = 0;  // states that are next to each other mostly share the set, so it is counted once
    mutable int last_size = 0;

    INLINE Bits encode(const CellBits& set, Packing& packing, Bits& misfit) const {
        if constexpr (!has_python)
            if (are_listed) return list.encode(members_of(set), packing, misfit);
        if (!set.size) return 0;
        misfit |= set.grid != grid || is_listed(set);
        const Bits code = packing.intern(set.words, 8 * word_count(set)).bits + 1;
        misfit |= code & ~mask;
        return code;
    }

    INLINE CellBits decode(Bits code, const Packing& packing) const {
        if constexpr (!has_python)
            if (are_listed) return cell_bits(list.decode(code, packing));
        if (!code) return {};
        const Byte* stored = packing.pool.at(static_cast<Int>(code) - 1);
        Bits* words = make<Bits>(count);
#pragma GCC unroll 1
        for (Int at = 0, end = count; at < end; at++) words[at] = load_word(stored + 8 * at);
        if (code != last_code) {
            last_code = code, last_size = 0;
#pragma GCC unroll 1
            for (Int at = 0; at < count; at++) last_size += ones_in(words[at]);
        }
        return {grid, words, last_size};
    }

    void admit(const CellBits& set) {
        if constexpr (!has_python) are_listed |= set.is_listed, list.admit(members_of(set));
        if (!set.size) return;
        if (grid && set.grid != grid) stop(Status::needs_general_sets);
        count = word_count(grid = set.grid);
    }

    void settle(Packing& packing) {
        if constexpr (!has_python) list.settle(packing);
        last_code = 0;
        set_width(are_listed ? list.bits : packing.pool_bits);
    }
};

template <class... T> struct Codec<Union<T...>, Kind::choice> : Width {
    using Value = Union<T...>;
    Tuple<Codec<T>...> variants;
    Codec<Tuple<Int, Int>> both;  // the tag, and the variant's code
    unsigned kinds = 0;

    Bits encode(const Value& value, Packing& packing, Bits& misfit) const {
        Bits code = 0;
        each_place<Value::count>([&](auto i) {
            if (value.tag != i.at) return;
            misfit |= !has_met(kind_of<FieldType<i.at, Tuple<T...>>>);
            code = field<i.at>(variants).encode(variant<i.at>(value), packing, misfit);
        });
        return both.encode(tuple<Int, Int>(value.tag, static_cast<Int>(code)), packing, misfit);
    }

    Value decode(Bits code, const Packing& packing) const {
        const auto parts = both.decode(code, packing);
        Value value{};
        each_place<Value::count>([&](auto i) {
            if (field<0>(parts) == i.at)
                value = Value::template of<i.at>(field<i.at>(variants).decode(field<1>(parts), packing));
        });
        return value;
    }

    RARE void admit(const Value& value) {
        field<0>(both.parts).admit(value.tag);
        each_place<Value::count>([&](auto i) {
            if (value.tag != i.at) return;
            kinds |= 1U << static_cast<int>(kind_of<FieldType<i.at, Tuple<T...>>>);
            field<i.at>(variants).admit(variant<i.at>(value));
        });
    }

    bool has_met(Kind kind) const { return kinds >> static_cast<int>(kind) & 1; }

    RARE void settle(Packing& packing) {
        Int widest = 0;
        each_place<Value::count>([&](auto i) {
            field<i.at>(variants).settle(packing);
            widest = greatest(widest, field<i.at>(variants).bits);
        });
        field<1>(both.parts).set_width(widest);
        both.settle(packing);
        set_width(both.bits);
        packing.is_loose |= (has_met(Kind::boolean) && has_met(Kind::integer)) ||
                            (has_met(Kind::text) && has_met(Kind::direction)) ||
                            (has_met(Kind::record) && has_met(Kind::object)) ||
                            (has_met(Kind::cell) && (has_met(Kind::list) || has_met(Kind::tuple)));
    }
};

// Every other type is packed as some mix of those above.
template <class T> INLINE auto form_of(const T& value) {
    if constexpr (is_a<T, Kind::boolean, Kind::direction>) return static_cast<Int>(value);
    else if constexpr (is_a<T, Kind::text, Kind::set>) return List<typename T::Item>(value);
    else if constexpr (is_a<T, Kind::dict>) return tuple(value.keys, value.values());
    else if constexpr (is_a<T, Kind::board>) return tuple(value.grid->number, value.values);
    else if constexpr (is_a<T, Kind::plane>) return value.grid->number;
    else if constexpr (is_a<T, Kind::die>) return value.pose->number;
    else if constexpr (is_a<T, Kind::stride>) return tuple(static_cast<Int>(value.way), value.times);
    else if constexpr (is_a<T, Kind::object>) return require(value.handle >= 0), value.handle;
    else if constexpr (is_a<T, Kind::record>) return require(T::names != 0), value.fields;
    else return require(is_a<T, Kind::null>), Int{0};
}

template <class T, class Form> INLINE T from_form(const Form& form) {
    if constexpr (is_a<T, Kind::boolean, Kind::direction>) return static_cast<T>(form);
    else if constexpr (is_a<T, Kind::text, Kind::set>) return viewing<T>(form.items, form.size);
    else if constexpr (is_a<T, Kind::dict>) return {field<0>(form), field<1>(form).items, nullptr};
    else if constexpr (is_a<T, Kind::board>) return {{grids.value->all[field<0>(form)]}, field<1>(form)};
    else if constexpr (is_a<T, Kind::plane>) return {grids.value->all[form]};
    else if constexpr (is_a<T, Kind::die>) return {poses<typename T::Item>.value->all[form]};
    else if constexpr (is_a<T, Kind::stride>) return {static_cast<Direction>(field<0>(form)), field<1>(form)};
    else if constexpr (is_a<T, Kind::object, Kind::record>) return {form};
    else return {};
}

template <class T, Kind> struct Codec : Codec<decltype(form_of(T{}))> {
    using Form = Codec<decltype(form_of(T{}))>;

    INLINE Bits encode(const T& value, Packing& packing, Bits& misfit) const {
        return Form::encode(form_of(value), packing, misfit);
    }
    INLINE T decode(Bits code, const Packing& packing) const { return from_form<T>(Form::decode(code, packing)); }

    // A set may well be emptied, so room for that is made at once.
    void admit(const T& value) {
        if constexpr (is_a<T, Kind::set>) this->size.admit(0);
        Form::admit(form_of(value));
    }

    void settle(Packing& packing) {
        Form::settle(packing);
        if constexpr (is_a<T, Kind::dict>)
            packing.is_loose |= field<0>(this->parts).is_interned || field<0>(this->parts).longest > 1;
        if constexpr (is_a<T, Kind::die>)
            packing.is_loose |= !is_number<typename T::Item> && !is_text<typename T::Item>;
    }
};

}  // namespace puzzle
