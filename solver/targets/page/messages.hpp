// What all compiled rules in a page need: their inputs, a way to reply, and the stand-ins for Python.
#pragma once
#include "engines/native/runtime/recursion.hpp"
#include "engines/native/runtime/wire.hpp"
#include "targets/export/cubes.hpp"
#include "targets/export/formats.hpp"
#include "targets/export/shapes.hpp"
#include "targets/export/words.hpp"

namespace puzzle {

// Each input has a wire of its own, so it may be read in any order.
template <class T> T from_page(Int number) {
    grids_from_python->size = 0;
    return input<T>(number);
}

template <class T> void tell(const T& value) { send(Request::result, 0, value); }

}  // namespace puzzle
