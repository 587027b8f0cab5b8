// Dijkstra's search once it has met a good share of all the keys. The key is then the node, which saves two tables.
#pragma once
#include "engines/native/search/best_first.hpp"
#include "engines/native/search/keyed.hpp"

namespace puzzle {

// It takes over from a `BestFirst`, and takes states in the same order.
template <class Rules> struct DenseDijkstra {
    using State = typename Rules::State;
    struct Place {
        unsigned saving, parent;  // `no_node` less the cost, so that 0 is a state not yet met
    };
    static constexpr Int batch = 32;
    BestFirst<Rules>& search;
    Vector<Place> places;
    Int goal = no_node;

    // Gaps keep keys that are a power of two apart, as the cells of a column are, from crowding one set of the cache.
    INLINE static Int spread(Bits key) { return static_cast<Int>(key + (key >> 9 << 3)); }

    static bool suits(const BestFirst<Rules>& search) {
        const Nodes<State>& nodes = search.nodes;
        return nodes.shape == nodes.flat && nodes.codec.total < 32 && !search.costs.is_wide && !search.space.promises &&
               ask(Request::spare_room, nodes.places.size * Int{sizeof(Place)});
    }

    RARE explicit DenseDijkstra(BestFirst<Rules>& search) : search(search) {
        Nodes<State>& nodes = search.nodes;
        nodes.places.zeros(0);
        places.zeros(spread(1ULL << nodes.codec.bits));
        auto key_of = [&](Int node) { return static_cast<unsigned>(node == no_node ? node : nodes.keys[node]); };
        for (Int node = 0; node < nodes.count(); node++)
            places[spread(key_of(node))] = {static_cast<unsigned>(no_node - search.cost_of(node)),
                                            key_of(search.parents[node])};
        for (Queue::Entry& entry : search.queue.entries) entry.node = key_of(entry.node);
    }

    // Gives false if a state or a cost does not fit. The search must then start again.
    HOT bool sweep() {
        const Arena::Mark mark = scratch.mark();
        Queue& queue = search.queue;
        Nodes<State>& nodes = search.nodes;
        auto place_of = [all = places.items](Bits key) { return all + spread(key); };
        auto prefetch = [place_of](Bits key) { return __builtin_prefetch(place_of(key)), 1; };
        unsigned due[batch];
        for (Int next = 0, due_count = 0, cost = 0;;) {
            if (next == due_count) {
                if (queue.is_empty() || queue.best().bound > search.limit) return true;
                cost = queue.best().bound;
                for (next = due_count = 0; due_count < batch && !queue.is_empty() && queue.best().bound == cost;)
                    prefetch(due[due_count++] = queue.pop());
            }
            scratch.release(mark);
            unsigned keys[most_keys], expanded[batch];
            Int costs[most_keys], ends[batch], taken = 0;
            KeyBuffer<State, decltype(prefetch)> out = {{}, nodes.codec, nodes.packing, prefetch, keys, costs};
            while (next < due_count && out.size < most_keys / 2) {
                const unsigned key = due[next++];
                if (cost != no_node - place_of(key)->saving) continue;
                search.space.visit();
                if (!out.expand(search.space, key, Wanted::first_goal)) return goal = key, true;
                expanded[taken] = key, ends[taken++] = out.size;
            }
            if (out.misfit || out.size >= most_keys) return false;
            for (Int each = 0, at = 0; each < taken; each++)
                for (; at < ends[each]; at++) {
                    const Int total = add(cost, costs[at]);
                    if (total >= no_node) return false;
                    Place& place = *place_of(keys[at]);
                    if (no_node - total <= place.saving || total > search.limit) continue;
                    place = {static_cast<unsigned>(no_node - total), expanded[each]};
                    queue.push(keys[at], total, 0);
                }
        }
    }

    RARE List<State> best_route() const {
        Builder<State> route;
        for (Int key = goal; key != no_node; key = places[spread(key)].parent)
            route.push({search.nodes.codec.decode(key, search.nodes.packing)});
        return reversed(route.list());
    }
};

// The first of the cheapest routes to a goal, where there is no estimate.
template <class Rules> RARE auto cheapest_route(Space<Rules>& space, Int limit) {
    if constexpr (has_python && is_keyed<Rules>) {
        const Int visited = exchange.visited;
        BestFirst<Rules> search(space, limit, Wanted::first_goal);
        do {
            if (search.sweep(2 * search.visits + 1024)) return search.best_route();
        } while (!DenseDijkstra<Rules>::suits(search));
        if (DenseDijkstra<Rules> dense(search); dense.sweep()) return dense.best_route();
        exchange.visited = visited;
    }
    BestFirst<Rules> search(space, limit, Wanted::first_goal);
    search.sweep();
    return search.best_route();
}

}  // namespace puzzle
