// What every query gives. The Python that types the query names the fields.
//
// If the first field is true, Python must finish the answer: word a warning, or read a count of more than 63 bits.
#pragma once
#include "engines/native/runtime/dice.hpp"

namespace puzzle {

template <class T> using Optional = Union<Null, T>;

template <class T> inline Optional<T> only_if(bool is_there, const T& value) {
    return is_there ? as<Optional<T>>(value) : Optional<T>{};
}

template <class... T> inline Record<0, Tuple<T...>> answer(T... fields) { return {tuple(fields...)}; }

// Gives back an answer that compiled code may use by itself, and fails if Python must finish it.
template <class Answer> inline Answer trusted(const Answer& found) {
    if (field<0>(found.fields))
        fail(has_python ? "an answer needs a warning, an error message, a count of over 63 bits or a choice of solution"
                        : "the estimate is wrong: it is above the cost that remains on a route");
    return found;
}

}  // namespace puzzle
