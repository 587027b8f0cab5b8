// What stands in for `engines/native/runtime/host.hpp` in an export. Only this file uses the standard library.
#pragma once
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "engines/native/runtime/basics.hpp"

#define SET_LANDMARK setjmp
#ifndef MEGABYTES
#define MEGABYTES 128  // an export defines it as the judge's memory
#endif

namespace puzzle {

constexpr bool has_python = false;

inline struct {
    const Byte* data;
    Int size, visited;
} exchange;

struct Landmark {
    jmp_buf registers;
};

[[noreturn]] inline void return_to(Landmark& landmark) { longjmp(landmark.registers, 1); }

// Names the rule that is running, for the message if the program stops.
inline const char* rule_at_hand = "reading the input";

struct InRule {
    const char* outer = rule_at_hand;
    INLINE explicit InRule(const char* rule) { rule_at_hand = rule; }
    INLINE ~InRule() { rule_at_hand = outer; }
};

[[noreturn]] RARE inline void fail(const char* why = failed_operation, Int = 0) {
    if (auto handler = before_failing) {
        before_failing = nullptr;
        handler();
    }
    fprintf(stderr, case_number ? "error: %s, in %s, in case %d\n" : "error: %s, in %s\n", why, rule_at_hand,
            static_cast<int>(case_number));
    exit(2);
}

[[noreturn]] RARE inline void stop(Status status) {
    before_failing = nullptr;
    fail(status == Status::out_of_memory ? "there is no more memory" : "there are boards of more than one shape");
}

// A search that asks whether it may double in size is kept within the judge's memory. A bare program takes 4 MB of it.
inline bool ask(Request request, Int number) {
    return request != Request::spare_room || number < (MEGABYTES - 4LL) * megabyte * 3 / 7;
}

INLINE void spend(Int) {}
inline Status guarded(void (*work)()) {
    work();
    return Status::done;
}
inline void prefer_huge_pages(void*, Int) {}
INLINE void note_taken(const Byte*, Int) {}

// The memory may next hold another type, so no read of it may be put off until after this.
INLINE void note_released(const Byte*, Int) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

inline Int read_bytes(Byte* to, Int most) { return static_cast<Int>(fread(to, 1, most, stdin)); }
inline void write_bytes(const Byte* from, Int size) { fwrite(from, 1, size, stdout); }

inline void finish_output() {
    case_number = 0, rule_at_hand = "`print`";
    if (fflush(stdout) || ferror(stdout)) fail("the output could not be written");
}

}  // namespace puzzle
