// The basics of compiled rules, whether Python runs them or they stand alone.
#pragma once

#define HOT [[gnu::hot, gnu::noinline]]
// RARE is for a function that runs once a search or less. It is built for size, which is also the quickest to compile.
#ifdef __clang__
#define RARE [[gnu::cold, gnu::noinline, clang::minsize]]
#else
#define RARE [[gnu::cold, gnu::noinline]]
#endif
#if defined(__OPTIMIZE__) || defined(OPTIMISED_BY_PRAGMA)
#define INLINE [[gnu::always_inline]] inline
#define INLINED __attribute__((always_inline))  // for a lambda
#else
#define INLINE inline
#define INLINED
#endif

#ifndef LETTER
#define LETTER unsigned char  // a build for text beyond Latin-1 makes it wider
#endif

#ifndef GRIDS
#define GRIDS any  // what a build assumes of its boards
#endif

namespace puzzle {

// A run that meets other grids stops, and the rules are built again for `any`.
enum class GridsMet { any, one, one_rectangle_of_squares };
constexpr bool has_one_grid = GridsMet::GRIDS != GridsMet::any;
constexpr bool has_only_squares = GridsMet::GRIDS == GridsMet::one_rectangle_of_squares;

using Int = long long;
using Real = double;
using Bits = unsigned long long;
using Byte = unsigned char;
using Letter = LETTER;
constexpr Int most_int = __LONG_LONG_MAX__;
constexpr Int megabyte = 1 << 20;
constexpr Int most_spent = 1 << 12;

// `library_call.py` has the same numbers.
enum class Request : Int { poll, room, spare_room, input, call, order, result, blame, print, estimate, words };
enum class Status : Int {
    done,
    failed,
    stopped,
    needs_wide_letters,
    needs_general_sets,
    needs_any_grids,
    out_of_memory
};

constexpr char failed_operation[] = "an operation was given a value that it does not take";

inline Int run_number;
inline Int case_number;  // counts the times that `per_case` has been cleared
inline void (*before_failing)();

// Set by a function that read off the board, for its caller to drop the move or to fail.
inline bool off_board;

INLINE bool left_the_board() {
    if (__builtin_expect(!off_board, 1)) return false;
    off_board = false;
    return true;
}

}  // namespace puzzle
