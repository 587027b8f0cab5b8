// What compiled rules ask of the Python that runs them, and how they stop. An export has `targets/export/host.hpp`
// instead.
//
// No standard header is used, because they would take most of the time to compile.
#pragma once
#include "engines/native/runtime/basics.hpp"

#ifdef _WIN32
// The plain form restores the registers and unwinds nothing, as `_setjmp` does elsewhere.
#define __USE_MINGW_SETJMP_NON_SEH  // NOLINT(bugprone-reserved-identifier)
#include <setjmp.h>
#define SET_LANDMARK(registers) setjmp(*reinterpret_cast<jmp_buf*>(registers))
#define JUMP_TO(registers, status) longjmp(*reinterpret_cast<jmp_buf*>(registers), status)
#define EXPORTED extern "C" __declspec(dllexport)
#define CLOCKS_A_SECOND 1000
#else
extern "C" [[gnu::returns_twice]] int _setjmp(void*);  // NOLINT(bugprone-reserved-identifier)
extern "C" [[noreturn]] void _longjmp(void*, int);     // NOLINT(bugprone-reserved-identifier)
#define SET_LANDMARK _setjmp
#define JUMP_TO _longjmp
#define EXPORTED extern "C" __attribute__((visibility("default")))
#define CLOCKS_A_SECOND 1000000
#endif

extern "C" {
long clock();
#ifdef __linux__
int madvise(void*, __SIZE_TYPE__, int);
#endif
void __asan_poison_memory_region(const volatile void*, __SIZE_TYPE__);    // NOLINT(bugprone-reserved-identifier)
void __asan_unpoison_memory_region(const volatile void*, __SIZE_TYPE__);  // NOLINT(bugprone-reserved-identifier)
}

namespace puzzle {

constexpr bool has_python = true;
enum class Reply : Int { done, refused, stop };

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

struct Landmark {
    alignas(16) Byte registers[1024];
};
inline Landmark way_out;

[[noreturn]] inline void return_to(Landmark& landmark) { JUMP_TO(landmark.registers, 1); }
[[noreturn]] inline void stop(Status status) { JUMP_TO(way_out.registers, static_cast<int>(status)); }

// Stops the run. Python then repeats the work, and either raises the error or finds the answer.
[[noreturn]] RARE inline void fail(const char* why = failed_operation, Int site = -1) {
    exchange.why = why;
    exchange.site = site;
    if (auto last_words = before_failing) {
        before_failing = nullptr;
        last_words();
    }
    stop(Status::failed);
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
constexpr long clocks_between_polls = CLOCKS_A_SECOND / 50;
inline Int fuel;
inline long last_poll;

RARE inline void refuel() {
    fuel = full_tank;
    const long now = clock();
    if (last_poll == 0) last_poll = now;
    if (now - last_poll < clocks_between_polls) return;
    ask(Request::poll, 0);
    last_poll = clock();
}

INLINE void spend(Int work) {
    fuel -= work < most_spent ? work : most_spent;
    if (__builtin_expect(fuel < 0, 0)) refuel();
}

inline Status guarded(void (*work)()) {
    fuel = full_tank;
    last_poll = 0;
    const int status = SET_LANDMARK(way_out.registers);
    if (status == 0) work();
    return static_cast<Status>(status);
}

// For tables with random access. Where memory is only filled in order, huge pages cost more than they save.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] Int size) {
#ifdef __linux__
    constexpr int huge_pages = 14;
    const Int lead = static_cast<Int>(reinterpret_cast<Bits>(start) & 4095);
    if (size >= 4 * megabyte) madvise(static_cast<Byte*>(start) - lead, size + lead + 24, huge_pages);
#endif
}

#ifdef __SANITIZE_ADDRESS__
INLINE void note_taken(const Byte* start, Int size) { __asan_unpoison_memory_region(start, size); }
INLINE void note_released(const Byte* start, Int size) { __asan_poison_memory_region(start, size); }
#else
INLINE void note_taken(const Byte*, Int) {}
INLINE void note_released(const Byte*, Int) {}
#endif

}  // namespace puzzle
