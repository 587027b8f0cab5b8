// What `kernel.py` calls. No puzzle is compiled in: its rules come as tables.
#pragma once
#include "engines/planner/kernel/pairs.hpp"
#include "engines/planner/kernel/search.hpp"
#include "engines/planner/kernel/tables.hpp"

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C" __attribute__((visibility("default")))
#endif

namespace planning {

EXPORTED Int extend_pairs(const Pairs* pairs, Int first, Int end) { return pairs->extend(first, end); }

EXPORTED TableFiller* new_filler(Pattern* pattern) {
    __builtin_memset(pattern->table, dead_entry, pattern->table_size);
    return new TableFiller(*pattern);
}
EXPORTED void delete_filler(TableFiller* filler) { delete filler; }
EXPORTED Status resume_filler(TableFiller* filler, Int visits) { return filler->resume(visits); }

EXPORTED Search* new_search(Request* request) { return new Search(*request); }
EXPORTED void delete_search(Search* search) { delete search; }
EXPORTED Int seed_search(Search* search, Int side, const Bits* state) { return search->seed(side, state); }
EXPORTED Status resume_search(Search* search, Int visits) { return search->resume(visits); }
EXPORTED Int trace_search(const Search* search, Int side, Bits* out) { return search->trace(side, out); }

}  // namespace planning
