// What `exact_cover.py` calls. No puzzle is compiled in: its items and options come as lists.
#pragma once
#include "engines/native/runtime/wire.hpp"
#include "engines/native/search/exact_cover.hpp"

namespace puzzle {

using WideCount = unsigned __int128;

inline void answer_cover() {
    const List<Int> settings = input<List<Int>>(0), items = input<List<Int>>(1);
    const Int most = settings[0], only_counts = settings[1];
    CoverProblem problem;
    for (Int at = 0; at < items.size; at += 3) problem.items.push({items[at], items[at + 1], items[at + 2]});
    problem.options.append(input<List<List<Int>>>(2));
    Vector<Int> listed;  // the options of each cover, and then -1
    auto take = [&](List<Int> options) {
        for (const Int option : options)
            if (option < problem.options.size) listed.push(option);
        return listed.push(-1), true;
    };
    CoverSearch<WideCount, decltype(take)> search(take, only_counts, most < 0 ? ~WideCount{0} : most);
    search.patience = settings[2], search.patience_for_a_cover = settings[3];
    search.search(problem);
    if (search.has_overflowed) fail("the count has more than 128 bits");
    const bool is_done = !search.has_stopped || search.count >= search.most;
    const Int high = static_cast<Int>(search.count >> 64), low = static_cast<Int>(search.count);
    send(Request::result, 0, tuple(is_done, high, low, List<Int>{listed.items, listed.size}));
}

// NOLINTBEGIN(misc-definitions-in-headers): this header is a whole program
EXPORTED Exchange* shared_exchange() { return &exchange; }
EXPORTED Status entry_0() { return run(answer_cover); }
// NOLINTEND(misc-definitions-in-headers)

}  // namespace puzzle
