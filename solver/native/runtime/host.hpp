// What compiled rules ask of the Python that runs them, and how they stop.
//
// No standard header is used, because they would take most of the time to compile.
#pragma once

extern "C" {
[[gnu::returns_twice]] int _setjmp(void*);  // NOLINT(bugprone-reserved-identifier)
[[noreturn]] void _longjmp(void*, int);     // NOLINT(bugprone-reserved-identifier)
long clock();
}

#define EXPORTED extern "C" __attribute__((visibility("default")))
#define HOT [[gnu::hot, gnu::noinline]]
#ifdef __clang__
#define RARE [[gnu::cold, gnu::noinline, clang::minsize]]  // which is also the quickest to compile
#else
#define RARE [[gnu::cold, gnu::noinline]]
#endif
#ifdef __OPTIMIZE__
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
#define GRIDS any  // what a build takes for granted of its boards
#endif

namespace puzzle {

// A run that meets other grids stops, and the rules are built again for any.
enum class GridsMet { any, one, one_rectangle_of_squares };
constexpr bool has_one_grid = GridsMet::GRIDS != GridsMet::any;
constexpr bool has_only_squares = GridsMet::GRIDS == GridsMet::one_rectangle_of_squares;

using Int = long long;
using Bits = unsigned long long;
using Byte = unsigned char;
using Letter = LETTER;
constexpr Int most_int = __LONG_LONG_MAX__;

// `session.py` has the same numbers.
enum class Request : Int { poll, room, spare_room, input, call, order, result, blame, print };
enum class Reply : Int { done, refused, stop };
enum class Status : Int {
    done,
    failed,
    stopped,
    needs_wide_letters,
    needs_general_sets,
    needs_any_grids,
    out_of_memory
};

struct Exchange {
    Reply (*serve)();
    Request request;
    Int number;        // what the request is about
    const Byte* data;  // goes with the request, and then with its reply
    Int size;
    Int visited;
    const char* why;  // of a failure
    Int site;         // of a failure, or -1
};

inline Exchange exchange;
inline Int run_number;
alignas(16) inline Byte way_out[1024];
inline void (*before_failing)();

[[noreturn]] inline void stop(Status status) { _longjmp(way_out, static_cast<int>(status)); }

// Compiled code has no messages of its own. Python finds the error, or else the answer that was out of reach here.
[[noreturn]] RARE inline void fail(const char* why = "an operation failed", Int site = -1) {
    exchange.why = why;
    exchange.site = site;
    if (auto last_words = before_failing) {
        before_failing = nullptr;
        last_words();
    }
    stop(Status::failed);
}

INLINE void require(bool condition) {
    if (__builtin_expect(!condition, 0)) fail();
}

[[gnu::noinline]] inline bool ask(Request request, Int number) {
    exchange.request = request;
    exchange.number = number;
    const Reply reply = exchange.serve();
    if (reply == Reply::stop) stop(Status::stopped);
    return reply == Reply::done;
}

// Loops and allocations spend fuel. When it runs out we look at the clock, and now and then at the limits.
constexpr Int full_tank = 1 << 16;
constexpr Int most_spent = 1 << 12;
constexpr long microseconds_between_polls = 20000;
inline Int fuel;
inline long last_poll;

RARE inline void refuel() {
    fuel = full_tank;
    const long now = clock();
    if (last_poll == 0) last_poll = now;
    if (now - last_poll < microseconds_between_polls) return;
    ask(Request::poll, 0);
    last_poll = clock();
}

INLINE void spend(Int work) {
    fuel -= work < most_spent ? work : most_spent;
    if (__builtin_expect(fuel < 0, 0)) refuel();
}

// Set by a function that read off the board, for its caller to drop the move or to fail.
inline bool off_board;

INLINE bool left_the_board() {
    if (__builtin_expect(!off_board, 1)) return false;
    off_board = false;
    return true;
}

// Where an off-board read is an error.
template <class T> INLINE T on_the_board(T value) { return require(!off_board), value; }

}  // namespace puzzle
