// A value for each node, from those of its successors. `engines/valuation/components.py` explains the method.
//
// A `Graph` has a `count()` of the nodes that it has met, and can `expand(node, arcs)` to add a node's arcs.
#pragma once
#include "engines/native/search/elimination.hpp"

namespace puzzle {

template <class Graph, class Worth> struct Valuation {
    using Number = typename Worth::Number;
    static constexpr bool is_exact = is_same<Number, Int>;
    static constexpr Real least_tolerance = 1e-13;
    // A node's mark is 0 until it is met, then its place among the open nodes plus one, and at last one of these.
    static constexpr unsigned valued = ~0U, endless = valued - 1, unbounded = valued - 2;
    struct Node {
        Worth worth;
        unsigned mark;
        unsigned best;  // the place of that choice among the node's arcs, plus one
    };
    // A node whose component is not valued yet. Only these keep their arcs.
    struct Open {
        Int first, next, end;
        unsigned node, low;
        int caller;
        bool is_stranded;
    };
    // A choice, as if it were made whenever play is at its node.
    struct Appraisal {
        Worth worth;
        bool leaves, is_endless, is_unbounded;
    };
    Graph& graph;
    bool endless_is_zero;
    Vector<Node> nodes;
    Vector<Open> open;
    Vector<Arc> arcs;

    Valuation(Graph& graph, bool endless_is_zero) : graph(graph), endless_is_zero(endless_is_zero) {
        nodes.pad(Arc::first_state);
        nodes[Arc::end].mark = valued, nodes[Arc::too_costly].mark = endless_is_zero ? valued : endless;
    }

    INLINE int enter(unsigned node, int caller) {
        const Int first = arcs.size;
        graph.expand(node, arcs);
        if (graph.count() > nodes.size) nodes.pad(graph.count() + 1024);
        open.extend() = {first, first, arcs.size, node, static_cast<unsigned>(open.size + 1), caller, false};
        return static_cast<int>((nodes[node].mark = open.size) - 1);
    }

    // Values the node and all that it leads to. Gives false if it has stopped at more than `most` nodes.
    HOT bool settle(unsigned root, Int most = most_int) {
        if (graph.count() > nodes.size) nodes.pad(graph.count());
        for (int at = nodes[root].mark ? -1 : enter(root, -1); at >= 0;) {
            Open& here = open[at];
            Int next = here.next;
            unsigned low = here.low;
            for (; next < here.end; next++) {
                const unsigned mark = nodes[arcs[next].to].mark;
                if (!mark) break;
                low = mark < low ? mark : low;
            }
            if (next < here.end) {
                here.next = next + 1, here.low = low;
                if (graph.count() > most) return false;
                at = enter(arcs[next].to, at);
                continue;
            }
            const int caller = here.caller;
            if (static_cast<int>(low) > at) settle_component(at);
            else open[caller].low = least(open[caller].low, low);
            at = caller;
        }
        return true;
    }

    INLINE void settle_component(Int root) {
        if (root + 1 == open.size) improve(open[root], least_tolerance);
        else iterate(root);
        for (Int at = root; at < open.size; at++) {
            Node& node = nodes[open[at].node];
            if (node.mark != unbounded) node.mark = node.best || endless_is_zero ? valued : endless;
        }
        arcs.size = open[root].first, open.size = root;
    }

    // Of the choice that begins at `at`, which then moves on to the next.
    INLINE Appraisal appraise(Int node, Int& at, Int end) const {
        Appraisal found = {};
        Number leaving = Number(0);
        do {
            const Arc& arc = arcs[at++];
            const Node& after = nodes[arc.to];
            found.is_endless |= after.mark == endless, found.is_unbounded |= after.mark == unbounded;
            if (arc.to == node) found.worth = found.worth.plus(Worth::of(arc), Number(arc.weight));
            else {
                found.worth = found.worth.plus(after.worth.plus(Worth::of(arc)), Number(arc.weight));
                leaving = leaving + Number(arc.weight), found.leaves = true;
            }
        } while (at < end && !arcs[at].begins_choice);
        if (found.leaves) found.worth = found.worth.over(leaving);
        return found;
    }

    // Gives the node its best choice, by the values that its successors have now. Says whether to look again.
    INLINE bool improve(const Open& here, Real tolerance) {
        Node& node = nodes[here.node];
        const unsigned before = node.best;
        bool is_better = false, is_unbounded = false;
        for (Int at = here.first; at < here.end;) {
            const Int choice = at - here.first + 1;
            const Appraisal found = appraise(here.node, at, here.end);
            if (found.is_endless) continue;
            is_unbounded |= found.leaves ? found.is_unbounded : found.worth.beats({}, tolerance);
            if (found.leaves && (!node.best || found.worth.beats(node.worth, tolerance)))
                node.worth = found.worth, node.best = choice, is_better = true;
        }
        if (is_unbounded && node.best) node.mark = unbounded;
        return is_unbounded || (is_exact ? is_better : node.best != before);
    }

    // Acts on the members of a component that are still open: last first, and then first first.
    template <class F> INLINE void there_and_back(Int root, F act) {
        for (Int step = root - open.size; step < open.size - root; step++)
            if (Open& each = open[root + (step < 0 ? ~step : step)]; nodes[each.node].mark < unbounded)
                spend(16), act(each);
    }

    // Gives each open node a choice that may lead out of the component, or with `keeps_choices` tests the one that it
    // has. Says whether some have none, which get the mark `otherwise`.
    [[gnu::noinline]] bool find_ways_out(Int root, bool keeps_choices, unsigned otherwise) {
        bool has_marked = false, is_growing = true;
        auto give_up = [&](const Open& here) { nodes[here.node] = {{}, otherwise, 0}, has_marked = true; };
        for (Int at = root; at < open.size; at++) open[at].is_stranded = true;
        auto look = [&](Open& here) {
            Node& node = nodes[here.node];
            bool has_safe_choice = false;
            for (Int at = here.first + (keeps_choices ? node.best - 1 : 0); here.is_stranded && at < here.end;) {
                const Int first = at;
                const Appraisal found = appraise(here.node, at, here.end);
                has_safe_choice |= !found.is_endless;
                for (Int each = first; each < at && !found.is_endless; each++)
                    if (const unsigned mark = nodes[arcs[each].to].mark;
                        mark >= unbounded || !open[mark - 1].is_stranded)
                        here.is_stranded = false, is_growing = true;
                if (keeps_choices) return;
                if (!here.is_stranded) node.worth = found.worth, node.best = first - here.first + 1;
            }
            if (here.is_stranded && !has_safe_choice) give_up(here), is_growing = true;
        };
        while (is_growing) is_growing = false, there_and_back(root, look);
        there_and_back(root, [&](const Open& here) { here.is_stranded ? give_up(here) : void(); });
        return has_marked;
    }

    // Finds the exact values of the present choices.
    [[gnu::noinline]] void evaluate_choices(Int root) {
        Turn turn;
        Elimination<Worth> system(open.size - root);
        for (Int place = 0; place < system.rows.size; place++) {
            const Open& here = open[root + place];
            auto& row = system.rows[place];
            if (nodes[here.node].mark >= unbounded) {
                row.outside = Number(1);
                continue;
            }
            Int at = here.first + nodes[here.node].best - 1;
            do {
                const Arc& arc = arcs[at++];
                const Node& after = nodes[arc.to];
                const auto weight = Number(arc.weight);
                row.total = row.total.plus(Worth::of(arc), weight);
                if (after.mark < unbounded) system.add_term(place, after.mark - 1 - root, weight);
                else row.total = row.total.plus(after.worth, weight), row.outside = row.outside + weight;
            } while (at < here.end && !arcs[at].begins_choice);
            system.put_down(place);
        }
        system.solve();
        for (Int place = 0; place < system.rows.size; place++)
            nodes[open[root + place].node].worth = system.rows[place].total;
        turn.end();
    }

    [[gnu::noinline]] void iterate(Int root) {
        while (find_ways_out(root, false, endless)) continue;
        for (Int rounds = 1;; rounds++) {
            const Real tolerance = least_tolerance * static_cast<Real>(rounds);
            if constexpr (!is_exact) evaluate_choices(root);
            bool is_changed = false;
            there_and_back(root, [&](const Open& here) { is_changed |= improve(here, tolerance); });
            if (!is_changed) return;
            if (!is_exact || (rounds & (rounds - 1)) == 0) find_ways_out(root, true, unbounded);
        }
    }

    // The node, which has been settled. It fails if the value has no bound.
    const Node& result(Int node) const {
        if (nodes[node].mark == unbounded) fail("the score has no bound, since play can go round a cycle that gains");
        return nodes[node];
    }
};

}  // namespace puzzle
