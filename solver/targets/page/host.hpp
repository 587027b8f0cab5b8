// What stands in for `engines/native/runtime/host.hpp` in WebAssembly, with the little of a C library that the runtime
// needs. `player/engine.js` is the other end. To stop, it throws, so there is no `longjmp` here.
#pragma once
#include "engines/native/runtime/basics.hpp"
#include "targets/page/real_text.hpp"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("page"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define IMPORTED(name)
#define EXPORTED(name)
#endif

namespace puzzle {

constexpr bool has_python = false;

IMPORTED("input") const Byte* input_from_page(int number);
IMPORTED("result") void result_to_page(const Byte* data, int size);
IMPORTED("poll") void poll_page();
[[noreturn]] IMPORTED("stop") void stop(Status status);
// The page passes these to `run_rules`, and catches a failure.
IMPORTED("attempt") bool attempt_in_page(void (*run)(void*), void* rules);

inline struct {
    const Byte* data;
    Int size, visited;
} exchange;

[[noreturn]] inline void fail(const char* = nullptr, Int = 0) { stop(Status::failed); }

inline bool ask(Request request, Int number) {
    if (request == Request::input) return (exchange.data = input_from_page(static_cast<int>(number)));
    if (request == Request::result) result_to_page(exchange.data, static_cast<int>(exchange.size));
    return true;
}

inline Int fuel;

[[gnu::noinline]] inline void spend(Int work) {
    fuel -= work;
    if (fuel < 0) fuel = 1 << 14, poll_page();
}

#ifdef __wasm__
[[gnu::used]] EXPORTED("run_rules") inline void run_rules(void (*run)(void*), void* rules) { run(rules); }

// Runs some of the rules, and says whether that ended without a failure. A failure leaves the stack too deep, and the
// return from here puts that right, since this function has a frame of its own.
template <class F> [[gnu::noinline]] bool attempt(const F& rules) {
    F own = rules;
    return attempt_in_page([](void* given) { (*static_cast<F*>(given))(); }, &own);
}
#endif

inline Status guarded(void (*work)()) { return work(), Status::done; }
inline void prefer_huge_pages(void*, Int) {}
INLINE void note_taken(const Byte*, Int) {}
INLINE void note_released(const Byte*, Int) {}

}  // namespace puzzle

#ifdef __wasm__
extern "C" {

using Size = __SIZE_TYPE__;

// A block's size is a power of two, which its head records. Freed blocks wait in a list for each size.
struct alignas(16) Head {
    Head* next;
    int power;
};
static Head* freed[32];
static Size heap_top, heap_end;

EXPORTED("malloc") void* malloc(Size size) {
    constexpr Size page = 1 << 16, most = 1 << 29;
    if (size > most) return nullptr;
    const int power = 32 - __builtin_clz(size + 2 * sizeof(Head) - 1);
    Head* head = freed[power];
    if (head) return freed[power] = head->next, head + 1;
    if (!heap_end) heap_top = heap_end = __builtin_wasm_memory_size(0) * page;
    const Size top = heap_top + (Size{1} << power), pages = top > heap_end ? (top - heap_end) / page + 1 : 0;
    if (top > most || (pages && __builtin_wasm_memory_grow(0, pages) == Size(-1))) return nullptr;
    head = reinterpret_cast<Head*>(heap_top);
    heap_top = top, heap_end += pages * page;
    return head->power = power, head + 1;
}

EXPORTED("free") void free(void* data) {
    if (!data) return;
    Head* head = static_cast<Head*>(data) - 1;
    head->next = freed[head->power];
    freed[head->power] = head;
}

[[clang::no_builtin]] void* calloc(Size count, Size size) {
    void* made = malloc(count * size);
    return made ? __builtin_memset(made, 0, count * size) : made;
}

void* realloc(void* data, Size size) {
    const Size room = (Size{1} << (static_cast<Head*>(data) - 1)->power) - sizeof(Head);
    if (size <= room) return data;
    void* made = malloc(size);
    if (made) __builtin_memcpy(made, data, room), free(data);
    return made;
}

[[clang::no_builtin]] int memcmp(const void* one, const void* other, Size size) {
    const auto *a = static_cast<const unsigned char*>(one), *b = static_cast<const unsigned char*>(other);
    for (Size at = 0; at < size; at++)
        if (a[at] != b[at]) return a[at] - b[at];
    return 0;
}

// Only as `printed` in `runtime/reals.hpp` calls it, with room enough.
int snprintf(char* out, Size, const char* format, ...) {
    __builtin_va_list rest;
    __builtin_va_start(rest, format);
    const int precision = __builtin_va_arg(rest, int);
    const double number = __builtin_va_arg(rest, double);
    __builtin_va_end(rest);
    if (!__builtin_isfinite(number)) puzzle::fail();
    return puzzle::print_real(out, format[format[2] == '*' ? 3 : 4], format[1] == '#', precision, number), 0;
}

// The compiler calls this to check a product of 64 bits for overflow. Optimised, it would call itself.
using Wide = unsigned __int128;
[[clang::optnone]] Wide __multi3(Wide a, Wide b) {
    using puzzle::Bits;
    const Bits x = a, y = b, half = 0xFFFFFFFF;
    const Bits first = (x >> 32) * (y & half) + ((x & half) * (y & half) >> 32);
    const Bits second = (x & half) * (y >> 32) + (first & half);
    const Bits high = (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32) + Bits(a >> 64) * y + Bits(b >> 64) * x;
    return Wide{high} << 64 | x * y;
}
}
#endif
