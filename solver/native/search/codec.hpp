// Packs a value into 64 bits or fewer, by a layout that is learnt from the values that a search has met.
//
// A number takes the bits that its range has needed so far. Parts that fit are put side by side, and those that do
// not are interned in a pool. A value outside the layout is a misfit: `admit` it, `settle`, and pack everything anew.
#pragma once
#include "native/runtime/dice.hpp"

namespace puzzle {

INLINE Bits mask_of(int bits) { return bits < 64 ? (1ULL << bits) - 1 : ~0ULL; }

struct Packing {
    Pool pool;
    int pool_bits = 12;
    Bits misfit = 0;
    bool is_loose = false;  // equal values may have different codes, as `true` and 1 do
};

struct BitWriter {
    Bits* words;
    Int size = 0;

    explicit BitWriter(Int most_bits) : words(make<Bits>(most_bits / 64 + 2)) { words[0] = 0; }

    INLINE void put(Bits code, int bits) {
        const int used = static_cast<int>(size & 63);
        words[size >> 6] |= code << used;
        if (used + bits >= 64) words[(size >> 6) + 1] = code >> 1 >> (63 - used);
        size += bits;
    }

    Bits interned(Packing& packing) const {
        if (packing.misfit) return 0;
        const Bits number = packing.pool.number_of(words, (size + 7) / 8);
        packing.misfit |= number >> packing.pool_bits;
        return number;
    }
};

struct BitReader {
    const Byte* start;
    Int at = 0;

    BitReader(const Packing& packing, Bits number) : start(packing.pool.at(static_cast<Int>(number))) {}

    INLINE Bits get(int bits, Bits mask) {
        Bits code = load_word(start + (at >> 3)) >> (at & 7);
        if (bits > 56) code |= load_word(start + (at >> 3) + 8) << 1 << (63 - (at & 7));
        at += bits;
        return code & mask;
    }
};

struct Width {
    int bits = 0;
    Bits mask = 0;

    void set_width(Int wanted) { mask = mask_of(bits = static_cast<int>(wanted)); }
};

template <class T, Kind = kind_of<T>>
struct Codec;

template <>
struct Codec<Int> : Width {
    Int base = 0;
    bool is_used = false;

    INLINE Bits encode(Int value, Packing& packing) const {
        const Bits code = static_cast<Bits>(value) - base;
        packing.misfit |= code & ~mask;
        return code;
    }
    INLINE Int decode(Bits code, const Packing&) const { return static_cast<Int>(code + base); }
    void settle(Packing&) {}

    // Each widening at least doubles the range.
    RARE void admit(Int value) {
        constexpr Int vast = 1LL << 60;
        if (!is_used) base = value;
        is_used = true;
        if (static_cast<Bits>(value) - base <= mask) return;
        if (bits > 59 || magnitude(value) > vast || magnitude(base) > vast) return set_width(64);
        const Int top = greatest(value, base + static_cast<Int>(mask)), low = least(value, base);
        const Int floor = low >= 0 && low <= top - low + 16 ? 0 : low;
        set_width(width_of(top - floor));
        base = value < base && floor != 0 ? top - static_cast<Int>(mask) : floor;
    }
};

// Letters are numbered as they are met, unless some are beyond Latin-1.
template <>
struct Codec<Char> : Width {
    unsigned short numbers[256] = {};  // plus one
    Byte codes[256] = {};
    int count = 0;
    bool is_wide = false;

    INLINE Bits encode(Char letter, Packing& packing) const {
        if (sizeof(Letter) > 1 && is_wide) return letter.code;
        const Bits code = (letter.code >> 8 ? 0 : numbers[letter.code]) - 1ULL;
        packing.misfit |= code & ~mask;
        return code;
    }
    INLINE Char decode(Bits code, const Packing&) const {
        return {static_cast<Letter>(sizeof(Letter) > 1 && is_wide ? code : codes[code])};
    }
    void settle(Packing&) { set_width(is_wide ? 21 : width_of(greatest(count - 1, 0))); }

    void admit(Char letter) {
        is_wide |= letter.code >> 8 != 0;
        if (is_wide || numbers[letter.code]) return;
        codes[count] = letter.code;
        numbers[letter.code] = ++count;
    }
};

template <class... T>
struct Codec<Tuple<T...>, Kind::tuple> : Width {
    static constexpr int count = sizeof...(T);
    Tuple<Codec<T>...> parts;
    Int total = 0;

    INLINE Bits joined(const Bits* codes, Packing& packing) const {
        if (__builtin_expect(total > 64, 0)) return interned(codes, packing);
        Bits code = 0;
        each_place<count>([&](auto i) { code = code << (field<i.at>(parts).bits & 63) | codes[i.at]; });
        return code;
    }

    INLINE void split(Bits code, Bits* codes, const Packing& packing) const {
        if (__builtin_expect(total > 64, 0)) return look_up(code, codes, packing);
        each_place<count>([&](auto i) {
            const Width& part = field<count - 1 - i.at>(parts);
            codes[count - 1 - i.at] = code & part.mask;
            code >>= part.bits & 63;
        });
    }

    [[gnu::noinline]] Bits interned(const Bits* codes, Packing& packing) const {
        BitWriter writer(total);
        each_place<count>([&](auto i) { writer.put(codes[i.at], field<i.at>(parts).bits); });
        return writer.interned(packing);
    }

    [[gnu::noinline]] void look_up(Bits code, Bits* codes, const Packing& packing) const {
        BitReader reader(packing, code);
        each_place<count>([&](auto i) { codes[i.at] = reader.get(field<i.at>(parts).bits, field<i.at>(parts).mask); });
    }

    INLINE Tuple<T...> from_codes(const Bits* codes, const Packing& packing) const {
        Tuple<T...> value;
        each_place<count>([&](auto i) { field<i.at>(value) = field<i.at>(parts).decode(codes[i.at], packing); });
        return value;
    }

    INLINE Bits encode(const Tuple<T...>& value, Packing& packing) const {
        Bits codes[count];
        each_place<count>([&](auto i) { codes[i.at] = field<i.at>(parts).encode(field<i.at>(value), packing); });
        return joined(codes, packing);
    }

    INLINE Tuple<T...> decode(Bits code, const Packing& packing) const {
        Bits codes[count];
        split(code, codes, packing);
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

template <class T>
struct Codec<List<T>, Kind::list> : Width {
    Codec<Int> size;
    Codec<T> item;
    Int longest = 0;
    bool is_interned = false;

    Bits encode(List<T> list, Packing& packing) const {
        const Bits size_code = size.encode(list.size, packing);
        if (is_interned) return interned(list, size_code, packing);
        packing.misfit |= list.size > longest;
        Bits code = 0;
        for (Int at = list.size; at-- > 0;) code = code << (item.bits & 63) | item.encode(list[at], packing);
        return code << size.bits | size_code;
    }

    [[gnu::noinline]] Bits interned(List<T> list, Bits size_code, Packing& packing) const {
        BitWriter writer(size.bits + list.size * item.bits);
        writer.put(size_code, size.bits);
        for (const T& each : list) writer.put(item.encode(each, packing), item.bits);
        return writer.interned(packing);
    }

    List<T> decode(Bits code, const Packing& packing) const {
        if (is_interned) return look_up(code, packing);
        const auto list = blank<List<T>>(size.decode(code & size.mask, packing));
        code >>= size.bits;
        for (Int at = 0; at < list.size; at++, code >>= item.bits & 63) list[at] = item.decode(code & item.mask, packing);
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

template <class... T>
struct Codec<Union<T...>, Kind::choice> : Width {
    using Value = Union<T...>;
    Tuple<Codec<T>...> variants;
    Codec<Tuple<Int, Int>> both;  // the tag, and the variant's code
    unsigned kinds = 0;

    Bits encode(const Value& value, Packing& packing) const {
        Bits code = 0;
        each_place<Value::count>([&](auto i) {
            if (value.tag != i.at) return;
            packing.misfit |= !has_met(kind_of<FieldType<i.at, Tuple<T...>>>);
            code = field<i.at>(variants).encode(variant<i.at>(value), packing);
        });
        return both.encode(tuple<Int, Int>(value.tag, static_cast<Int>(code)), packing);
    }

    Value decode(Bits code, const Packing& packing) const {
        const auto parts = both.decode(code, packing);
        Value value{};
        each_place<Value::count>([&](auto i) {
            if (field<0>(parts) == i.at) value = Value::template of<i.at>(field<i.at>(variants).decode(field<1>(parts), packing));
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
template <class T>
INLINE auto form_of(const T& value) {
    if constexpr (is_a<T, Kind::boolean, Kind::direction>) return static_cast<Int>(value);
    else if constexpr (is_a<T, Kind::text, Kind::set>) return List<typename T::Item>(value);
    else if constexpr (is_a<T, Kind::cell>) return tuple<Int, Int, Int>(value.grid->number, value.y, value.x);
    else if constexpr (is_a<T, Kind::dict>) return tuple(value.keys, value.values());
    else if constexpr (is_a<T, Kind::board>) return tuple(value.grid->number, value.values);
    else if constexpr (is_a<T, Kind::plane>) return value.grid->number;
    else if constexpr (is_a<T, Kind::die>) return value.pose->number;
    else if constexpr (is_a<T, Kind::stride>) return tuple(static_cast<Int>(value.way), value.times);
    else if constexpr (is_a<T, Kind::object>) return require(value.handle >= 0), value.handle;
    else if constexpr (is_a<T, Kind::record>) return require(T::names != 0), value.fields;
    else return require(is_a<T, Kind::null>), Int{0};
}

template <class T, class Form>
INLINE T from_form(const Form& form) {
    if constexpr (is_a<T, Kind::boolean, Kind::direction>) return static_cast<T>(form);
    else if constexpr (is_a<T, Kind::text, Kind::set>) return viewing<T>(form.items, form.size);
    else if constexpr (is_a<T, Kind::cell>) {
        return {{static_cast<int>(field<2>(form)), static_cast<int>(field<1>(form))}, grids.value->all[field<0>(form)]};
    } else if constexpr (is_a<T, Kind::dict>) return {field<0>(form), field<1>(form).items, nullptr};
    else if constexpr (is_a<T, Kind::board>) return {{grids.value->all[field<0>(form)]}, field<1>(form)};
    else if constexpr (is_a<T, Kind::plane>) return {grids.value->all[form]};
    else if constexpr (is_a<T, Kind::die>) return {poses<typename T::Item>.value->all[form]};
    else if constexpr (is_a<T, Kind::stride>) return {static_cast<Direction>(field<0>(form)), field<1>(form)};
    else if constexpr (is_a<T, Kind::object, Kind::record>) return {form};
    else return {};
}

template <class T, Kind>
struct Codec : Codec<decltype(form_of(T{}))> {
    using Form = Codec<decltype(form_of(T{}))>;

    INLINE Bits encode(const T& value, Packing& packing) const { return Form::encode(form_of(value), packing); }
    INLINE T decode(Bits code, const Packing& packing) const { return from_form<T>(Form::decode(code, packing)); }

    // A cell may go anywhere on its board, and a set may well be emptied, so room for that is made at once.
    void admit(const T& value) {
        if constexpr (is_a<T, Kind::cell>) {
            if (const Box box = value.grid->box; !value.grid->is_endless && !field<0>(this->parts).is_used) {
                Form::admit(form_of(Cell{{box.left, box.top}, value.grid}));
                Form::admit(form_of(Cell{{box.left + box.width - 1, box.top + box.height - 1}, value.grid}));
            }
        }
        if constexpr (is_a<T, Kind::set>) this->size.admit(0);
        Form::admit(form_of(value));
    }

    void settle(Packing& packing) {
        Form::settle(packing);
        if constexpr (is_a<T, Kind::cell>) packing.is_loose |= field<0>(this->parts).bits > 0;
        if constexpr (is_a<T, Kind::dict>) packing.is_loose |= field<0>(this->parts).is_interned || field<0>(this->parts).longest > 1;
        if constexpr (is_a<T, Kind::die>) packing.is_loose |= !is_number<typename T::Item> && !is_text<typename T::Item>;
    }
};

}  // namespace puzzle
