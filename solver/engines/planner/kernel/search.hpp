// Searches that can pause: cheapest first from one end or from both, A*, and a beam.
#pragma once
#include "engines/planner/kernel/nodes.hpp"
#include "engines/planner/kernel/rules.hpp"

namespace planning {

// What Python asks for, and is told. With `backward` the search is from both ends, and its goals are seeds.
struct Request {
    const Rules *forward, *backward, *goal;
    const Estimate* estimate;
    Int within, least_cost;  // of a route, and of an operator
    Int width;               // of a beam, or 0
    Int counts_routes;       // which needs one end, no estimate, and no operator that is free
    Int room;
    Int visited, bound;  // no route is cheaper than the bound
    Bits routes[2];
};

class Search {
  public:
    explicit Search(Request& request) : request_(request), words_(request.forward->words) {
        ends_[0].nodes.words = ends_[1].nodes.words = words_;
    }
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() {
        for (End& end : ends_) end.nodes.clear(), end.open.clear();
        successors_.clear(), states_.clear(), places_.clear(), routes_.clear(), candidates_.clear();
    }

    static void* operator new(Size size) noexcept { return __builtin_calloc(1, size); }
    static void operator delete(void* block) noexcept { __builtin_free(block); }

    // The starts come first.
    bool seed(Int side, const Bits* state) {
        side_ = side;
        if (!prepare(1) || !ends_[1 - side].nodes.reserve(0, request_.room)) return false;
        for (Int word = 0; word < words_; word++) states_[word] = state[word];
        successors_[successors_.size++] = {ends_[side].nodes.hash(state), no_node, 0};
        return enter();
    }

    Status resume(Int visits) {
        for (const Int last = request_.visited + visits; request_.visited < last;) {
            if (const Status status = request_.width ? next_layer() : next_bucket(); status != Status::paused)
                return status;
            if (!expand()) return Status::gave_up;
            if (best_ < never && !request_.backward && !request_.counts_routes) return Status::found;
            if (!enter()) return Status::gave_up;
        }
        return Status::paused;
    }

    // The states from the meeting or the goal back to one end, if `out` is given, and how many they are.
    Int trace(Int side, Bits* out) const {
        const Nodes& nodes = ends_[side].nodes;
        Int count = 0;
        for (Index node = meeting_[side]; node != no_node; node = nodes.note(node).parent, count++)
            for (Int word = 0; out && word < words_; word++) *out++ = nodes.state(node)[word];
        return count;
    }

  private:
    using Count = unsigned __int128;
    static constexpr Int batch = 96, most_cost = Int{1} << 24;
    struct End {
        Nodes nodes;
        Buckets open;
    };
    struct Successor {
        Bits hash;
        Index parent, cost;
    };
    struct Candidate {
        Index node, score;
    };

    const Rules& rules() const { return side_ ? *request_.backward : *request_.forward; }

    bool prepare(Int most) {
        const Int terms = request_.estimate ? request_.estimate->term_count : 0;
        Int& room = request_.room;
        successors_.size = 0;
        return successors_.reserve(most, room) && states_.reserve(most * words_, room) &&
               places_.reserve(most * terms + 1, room) && ends_[side_].nodes.reserve(most, room) &&
               (!request_.counts_routes || routes_.reserve(most, room));
    }

    Status next_bucket() {
        Buckets &ahead = ends_[0].open, &behind = ends_[1].open;
        const Status over = best_ <= request_.within ? Status::found : Status::exhausted;
        const bool is_layer_done = !ends_[side_].open.count || !ends_[side_].open.has_more_here();
        if (!ahead.advance() || (request_.backward && !behind.advance())) return over;
        // A cheaper route would have had both ends of one of its moves seen, and so would have been met.
        request_.bound = request_.backward ? ahead.least + behind.least + request_.least_cost : ahead.least;
        if (request_.bound > request_.within || request_.bound >= best_ + request_.counts_routes) return over;
        if (is_layer_done || !request_.visited) side_ = request_.backward && behind.count < ahead.count;
        return request_.bound > most_cost ? Status::gave_up : Status::paused;
    }

    // The best of a layer's children become the next layer.
    Status next_layer() {
        Buckets& open = ends_[0].open;
        if (open.advance()) return Status::paused;
        if (!candidates_.size) return has_dropped_ ? Status::gave_up : Status::exhausted;
        Index low = 0, high = ~Index{0};
        Int below = 0;
        if (candidates_.size > request_.width) {
            has_dropped_ = true;
            high = 0;
            for (const Candidate& each : candidates_) high = each.score > high ? each.score : high;
            while (low < high) {
                const Index middle = low + (high - low) / 2;
                if (count_below(middle + 1) >= request_.width) high = middle;
                else low = middle + 1;
            }
            below = count_below(high);
        }
        Int ties = request_.width - below;
        for (const Candidate& each : candidates_)
            if ((each.score < high || (each.score == high && ties-- > 0)) && !open.push(0, each.node, request_.room))
                return Status::gave_up;
        candidates_.size = 0;
        return Status::paused;
    }

    Int count_below(Index score) const {
        Int count = 0;
        for (const Candidate& each : candidates_) count += each.score < score;
        return count;
    }

    // Takes some nodes of the least priority, and lists their successors.
    bool expand() {
        const Rules& own = rules();
        End& end = ends_[side_];
        if (!prepare(batch + own.operator_count)) return false;
        for (Int taken = 0; taken < batch && successors_.size < batch && end.open.has_more_here(); taken++) {
            const Index node = end.open.pop();
            Note& note = end.nodes.note(node);
            if (note.is_closed) continue;
            note.is_closed = 1;
            request_.visited++;
            const Bits* state = end.nodes.state(node);
            const Int cost = note.cost;
            if (!request_.backward && request_.goal->has_applicable(state)) {
                best_ = cost;
                meeting_[0] = node;
                if (!request_.counts_routes) break;
                if (__builtin_add_overflow(total_, routes_[node], &total_)) return false;
                request_.routes[0] = static_cast<Bits>(total_), request_.routes[1] = static_cast<Bits>(total_ >> 64);
                continue;
            }
            own.each_applicable(state, [&](Int number) {
                Bits* after = &states_[successors_.size * words_];
                own.apply(number, state, after);
                const Bits hash = end.nodes.hash(after);
                end.nodes.fetch_slot(hash);
                const Int total = request_.width ? 0 : cost + own.operators[number].cost;
                successors_[successors_.size++] = {hash, node, static_cast<Index>(total)};
            });
        }
        return true;
    }

    // Looks the successors up, and queues those that are new or cheaper than before.
    bool enter() {
        Nodes& nodes = ends_[side_].nodes;
        const Nodes& others = ends_[1 - side_].nodes;
        const Estimate* estimate = request_.estimate;
        for (const Successor& each : successors_) nodes.fetch_record(each.hash);
        Int kept = 0;
        for (Int at = 0; at < successors_.size; at++) {
            const Successor each = successors_[at];
            const Int fresh = nodes.count;
            const Index node = nodes.add(&states_[at * words_], each.hash);
            const bool is_better = node == fresh || each.cost < nodes.note(node).cost;
            if (request_.counts_routes && !count_routes(each, node, is_better)) return false;
            if (!is_better) continue;
            nodes.note(node) = {each.parent, each.cost, 0};
            if (request_.backward) others.fetch_slot(each.hash);
            if (estimate) estimate->locate(nodes.state(node), &places_[kept * estimate->term_count]);
            successors_[kept++] = {each.hash, node, each.cost};
        }
        for (Int at = 0; at < kept; at++) {
            const auto [hash, node, cost] = successors_[at];
            const Int* places = estimate ? &places_[at * estimate->term_count] : nullptr;
            if (request_.backward) meet(node, others.find(nodes.state(node), hash));
            if (!(request_.width ? propose(node, hash, places) : enqueue(node, cost, places))) return false;
        }
        return true;
    }

    bool enqueue(Index node, Int cost, const Int* places) {
        const Int left = places ? request_.estimate->bound(places) : 0;
        if (left >= never || cost + left > request_.within) return true;
        return cost + left <= 2 * most_cost && ends_[side_].open.push(cost + left, node, request_.room);
    }

    // Some bits of the hash settle ties, so that the beam is not all of one family.
    bool propose(Index node, Bits hash, const Int* places) {
        const Int score = places ? request_.estimate->total(places) : 0;
        const auto rank = static_cast<Index>(smaller(score, (1 << 23) - 1) << 8 | (hash >> 32 & 255));
        return score >= never || candidates_.push({node, rank}, request_.room);
    }

    void meet(Index node, Index other) {
        if (other == no_node) return;
        const Int cost = Int{ends_[side_].nodes.note(node).cost} + ends_[1 - side_].nodes.note(other).cost;
        if (cost < best_) best_ = cost, meeting_[side_] = node, meeting_[1 - side_] = other;
    }

    // With interchangeable pieces, a node's count is for all the states that it stands for.
    bool count_routes(const Successor& move, Index node, bool is_better) {
        const Count more = move.parent == no_node ? 1 : routes_[move.parent];
        routes_.size = ends_[0].nodes.count;
        if (is_better) routes_[node] = 0;
        else if (move.cost != ends_[0].nodes.note(node).cost) return true;
        return !__builtin_add_overflow(routes_[node], more, &routes_[node]);
    }

    Request& request_;
    Int words_, side_ = 0, best_ = never;
    End ends_[2] = {};
    Index meeting_[2] = {no_node, no_node};
    Vector<Successor> successors_ = {};
    Vector<Bits> states_ = {};  // of the successors
    Vector<Int> places_ = {};
    Vector<Count> routes_ = {};
    Count total_ = 0;
    Vector<Candidate> candidates_ = {};
    bool has_dropped_ = false;
};

}  // namespace planning
