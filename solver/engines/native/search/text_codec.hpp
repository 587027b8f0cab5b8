// Packing text. A variable such as whose turn it is holds one of a few words, which are numbered as they are met.
#pragma once
#include "engines/native/runtime/keep.hpp"
#include "engines/native/search/compact_codecs.hpp"

namespace puzzle {

template <> struct Codec<Text> : Width {
    static constexpr Int most = 4;
    Codec<List<Char>> spelled;  // once there are more than that
    Text words[most] = {};
    Int count = 0;

    INLINE Int number_of(Text text) const {
        for (Int at = 0; at < count; at++)
            if (words[at].size == text.size && (words[at].items == text.items || equal(words[at], text))) return at;
        return -1;
    }

    INLINE Bits encode(Text text, Packing& packing, Bits& misfit) const {
        if (count > most) return spelled.encode(text, packing, misfit);
        const Bits code = number_of(text);
        return misfit |= code & ~mask, code;
    }

    INLINE Text decode(Bits code, const Packing& packing) const {
        return count > most ? Text{spelled.decode(code, packing)} : words[code];
    }

    RARE void admit(Text text) {
        spelled.admit(text);
        if (count > most || number_of(text) >= 0) return;
        if (count < most) words[count] = keep(text, per_case);
        count++;
    }

    RARE void settle(Packing& packing) {
        spelled.settle(packing);
        set_width(count > most ? spelled.bits : width_of(greatest(count - 1, 0)));
    }
};

}  // namespace puzzle
