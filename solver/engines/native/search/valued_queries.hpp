// The queries `chance`, `expected` and `best`. `engines/native/valued_typing.py` names the fields of each answer.
#pragma once
#include "engines/native/search/answers.hpp"
#include "engines/native/search/budget.hpp"
#include "engines/native/search/route_tree.hpp"
#include "engines/native/search/routes.hpp"

namespace puzzle {

// Values the starts, and gives `finish` the valuation and their nodes. `within` is a `Bound`, or null if there is none.
template <class Worth, class Graph, class Within, class Finish>
auto with_values(Graph& graph, Within within, bool endless_is_zero, bool keeps_route, Finish finish) {
    const Int starts = graph.starts.size;
    Vector<Int> roots;
    if constexpr (is_same<Within, Bound>) {
        Budgeted budgeted(graph, starts, within);
        Valuation<Budgeted, Worth> values(budgeted, endless_is_zero);
        for (const Int root : budgeted.settle(values, starts, keeps_route)) roots.push(root);
        return finish(values, roots);
    } else {
        Valuation<Graph, Worth> values(graph, endless_is_zero);
        for (Int at = 0; at < starts; at++) roots.push(Arc::first_state + at), values.settle(roots[at]);
        return finish(values, roots);
    }
}

// The labels of the start's choices that are as good as any.
template <bool Hurries, class Graph, class Values>
RARE List<Text> best_choices(Graph& graph, Values& values, Int root) {
    constexpr Real tie = 1e-11;
    Vector<Int> places;
    values.graph.expand(root, values.arcs);
    for (Int at = 0, end = values.arcs.size; at < end && values.arcs[0].to != Arc::end;) {
        const Int place = at;
        const auto found = values.appraise(root, at, end);
        const auto best = values.nodes[root].worth;
        const bool is_worse = Hurries ? best.beats(found.worth, tie) : found.worth.lead(best, tie) != 0;
        if (found.leaves && !found.is_endless && !is_worse) places.push(place);
    }
    Builder<Text> labels;
    graph.out.labels_choices = true;
    if (places.size) graph.labelled(graph.starts[0]);
    for (const Int place : places) labels.push(graph.out.labels[place]);
    return labels.list();
}

// A gain less a loss, as an answer has it.
inline Real net(Real gain, Real loss) { return absolute_real(gain - loss) <= 1e-13 * gain ? 0 : snapped(gain - loss); }
inline Int net(Residue gain, Residue loss) { return modulo(gain.value - loss.value, Residue::modulus); }

// `chance` or `expected`. `modulus` is a `Bound`, or null for reals. `NamesMoves` says that `best_moves` is read.
template <Aim For, bool Hurries, bool NamesMoves, class Rules, class Frame, class Within, class Modulus>
RARE auto average(const Question<Rules>& question, Scoring<Frame> scoring, Within within,
                  [[maybe_unused]] Modulus modulus) {
    const auto zero = [] {
        if constexpr (is_same<Modulus, Bound>) return Residue{};
        else return Real{};
    }();
    require(question.starts.size == 1);
    Prospects<Rules, For> graph(question, scoring);
    auto finish = [&](auto& values, const Vector<Int>& roots) {
        const auto node = values.result(roots[0]);
        const auto* parts = node.worth.parts;
        const auto first = net(parts[0], zero);
        List<Text> best = {};
        if constexpr (NamesMoves)
            if (node.best && (For != Aim::chance || first != 0)) best = best_choices<Hurries>(graph, values, roots[0]);
        if constexpr (For == Aim::chance) return answer(false, first, best);
        else if constexpr (For == Aim::cost)
            return answer(false, only_if(node.best, first), only_if(node.best, net(zero, zero)), best);
        else
            return answer(false, only_if(node.best, net(parts[2], zero)), only_if(node.best, net(parts[0], parts[1])),
                          best);
    };
    auto work = [&] {
        return with_values<Worth<For, decltype(same(zero)), Hurries>>(graph, within, For == Aim::chance, false, finish);
    };
    if constexpr (is_same<Modulus, Bound>) {
        require(modulus.value > 1);
        const Int outer = Residue::modulus;  // the rules of another query may be asking
        Residue::modulus = modulus.value;
        const auto found = work();
        return Residue::modulus = outer, found;
    } else return work();
}

// The route that has the number of its start, and then the place of each move among those that apply.
template <class Rules> RARE auto route_along(Space<Rules>& space, const Vector<Int>& path) {
    Route<typename Rules::State> route;
    for (Int at = 0; at < path.size; at++) {
        spend(16);
        if (at) {
            const auto move = space.labelled(route.final())[path[at]];
            route.push(move, space.out.labels[path[at]]);
        } else route.states.push(space.starts[path[0]]);
    }
    return route;
}

template <bool KeepsRoute, class Rules, class Frame, class Within>
RARE auto best(Question<Rules> question, Scoring<Frame> scoring, Within within) {
    using State = typename Rules::State;
    Bound most = {};
    if constexpr (is_same<Within, Bound>) most = within;
    if (most.value < 0) question.starts = {};
    Prospects<Rules, Aim::route> graph(question, scoring);
    RouteTree<Rules> tree(graph, most);
    Vector<Int>& path = tree.best_path;
    auto finish = [&](auto& values, const Vector<Int>& roots) {
        path.size = 0;
        for (Int at = 0; at < roots.size; at++)
            if (const auto node = values.result(roots[at]); node.best && (!path.size || node.worth.beats(tree.best, 0)))
                path.size = 0, path.push(at), tree.best = node.worth;
        for (Int node = path.size ? roots[path[0]] : Arc::end; KeepsRoute && node != Arc::end; values.arcs.size = 0) {
            const Int place = values.nodes[node].best - 1;
            values.graph.expand(node, values.arcs);
            node = values.arcs[place].to;
            if (node != Arc::end) path.push(scoring.has_goal ? place : place - 1);
        }
    };
    if (!tree.try_all()) with_values<Worth<Aim::route, Int>>(graph, within, false, KeepsRoute, finish);
    const bool found = path.size > 0;
    Route<State> route;
    if constexpr (KeepsRoute) route = route_along(graph, path);
    return answer(false, found, only_if(found, tree.best.score), only_if(found, tree.best.cost), route.labels.list(),
                  only_if(route.states.size, route.states.size ? route.final() : State{}), route.states.list());
}

}  // namespace puzzle
