"""Seeded random graphs with choices, chance and scores, and what brute force makes of them in exact fractions.

A graph is data for one rulebook, so that one build serves every seed.
"""

import random
from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

UNBOUNDED = "unbounded"
CHOICES = 3


class Row(NamedTuple):
    at: int
    choice: int
    to: int
    weight: int
    cost: int
    score: int


class Graph(NamedTuple):
    rows: list[Row]
    goals: list[int]
    prizes: list[int]  # the file's score, for each state
    budget: int

    def as_input(self):
        numbers = [len(self.prizes), len(self.rows), self.budget, *self.prizes, *self.goals, *sum(self.rows, ())]
        return " ".join(map(str, numbers)) + "\n"

    def as_data(self):
        return {"rows": list(map(tuple, self.rows)), "goals": self.goals, "prizes": self.prizes, "budget": self.budget}

    def choices(self, at):
        """The outcomes of each choice that applies, by its number."""
        every = [[row for row in self.rows if row[:2] == (at, number) and row.weight] for number in range(CHOICES)]
        return {number: rows for number, rows in enumerate(every) if rows}


def random_graph(seed, most_states=5, most_choices=CHOICES, budgets=(-1, 4)):
    rng = random.Random(seed)
    size, top_score = rng.randint(2, most_states), rng.choice([0, 1, 3])
    ahead = rng.choice([0, 0, 0.8])  # how often a move only goes forward
    rows = [
        Row(
            at,
            choice,
            rng.randrange(at if rng.random() < ahead else 0, size),
            rng.choice([0, 1, 1, 2, 5]),
            rng.choice([0, 1, 1, 2]),
            rng.randint(-4, top_score),
        )
        for at in range(size)
        for choice in range(rng.choice([0, *[rng.randint(1, most_choices)] * 6]) if at else most_choices)
        for _ in range(rng.randint(1, 3))
    ]
    goals = [int(at == size - 1 or rng.random() < 0.08) for at in range(size)]
    return Graph(rows, goals, [rng.randint(-3, 5) for _ in range(size)], rng.randint(*budgets))


def rulebook(queries, has_goal=True, has_scores=True, prints="0"):
    """`queries` has the options of each, by name."""
    return f"""
judge:
  read:
    size, count, budget: int
    prizes, goals: int[size]
    rows: int[count][6]
  until: end
  print: >-
    {prints}
state: {{at: 0}}
moves:
  go:
    for: choice in range({CHOICES})
    chance: i in range(len(rows)) if rows[i][:2] == (at, choice)
    let: {{row: "rows[i]"}}
    weight: row[3]
    then: {{at: "row[2]"}}
    cost: row[4]
    {"score: row[5]" if has_scores else ""}
{"goal: goals[at]" if has_goal else ""}
{"score: prizes[at]" if has_scores else ""}
queries:
""" + "".join(f"  {name}: {{{options}}}\n" for name, options in queries.items())


def reach(starts, after):
    found = list(starts)
    for state in found:
        found += sorted(set(after(state)) - set(found))
    return set(found)


def solved(equations):
    """Each unknown is a constant and a mix of unknowns: {name: (constant, {name: factor})}. Plain Gauss-Jordan."""
    names = list(equations)
    rows = [
        [Fraction(name == other) - mix.get(other, 0) for other in names] + [Fraction(constant)]
        for name, (constant, mix) in equations.items()
    ]
    for column in range(len(names)):
        place = next(at for at in range(column, len(rows)) if rows[at][column])
        rows[column], rows[place] = rows[place], rows[column]
        pivot = rows[column] = [each / rows[column][column] for each in rows[column]]
        rows = [row if row is pivot else [a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
    return {name: row[-1] for name, row in zip(names, rows, strict=True)}


def mean_totals(policy, states, reward, is_inside):
    """The expected total of the rewards from each of the states, where outcomes that are not inside end it."""
    equations = {}
    for at in states:
        total, mix = sum(row.weight for row in policy[at]), {}
        for row in filter(is_inside, policy[at]):
            mix[row.to] = mix.get(row.to, 0) + Fraction(row.weight, total)
        equations[at] = sum(Fraction(row.weight, total) * reward(row) for row in policy[at]), mix
    return solved(equations)


def policies(choices):
    """Every way to pick one choice at each state that has any."""
    deciding = [at for at in choices if choices[at]]
    return (dict(zip(deciding, picks, strict=True)) for picks in product(*(choices[at].values() for at in deciding)))


def best_chance(graph, within):
    """The best of all policies, for each cost that may be left in turn."""
    states = range(len(graph.goals))
    choices = {at: {} if graph.goals[at] else graph.choices(at) for at in states}
    layers = []

    def spends(row):
        return within is not None and row.cost > 0

    def prize(row):
        if spends(row):
            return layers[-row.cost][row.to] if row.cost <= len(layers) else 0
        return graph.goals[row.to]

    for _ in range(1 if within is None else within + 1):
        best = list(graph.goals)
        for policy in policies(choices):
            free = {at: [row.to for row in policy.get(at, ()) if not spends(row)] for at in states}
            paid = {at for at in policy if any(map(prize, policy[at]))}
            hopeful = {at for at in policy if reach([at], free.get) & paid}
            found = mean_totals(
                policy, hopeful, prize, lambda row, inside=hopeful: not spends(row) and row.to in inside
            )
            best = [max(old, found.get(at, 0)) for at, old in enumerate(best)]
        layers.append(best)
    return layers[-1][0] if layers else 0


def best_expectation(graph, has_goal, has_scores):
    """The cost, the score and the first choices of the best policies that are sure to end; None; or `UNBOUNDED`."""
    states = range(len(graph.goals))
    ends = {at for at in states if (graph.goals[at] if has_goal else not graph.choices(at))}
    if 0 in ends:
        return 0, graph.prizes[0] if has_scores else 0, set()
    choices = {at: {} if at in ends else graph.choices(at) for at in states}

    def reaches(policy):
        return {at: reach([at], lambda each: [row.to for row in policy.get(each, ())]) for at in states}

    results, sure = [], set(ends)
    for policy in policies(choices):
        ahead = reaches(policy)
        sure |= (ending := {at for at in states if all(ahead[each] & ends for each in ahead[at])})
        if 0 in ending:
            cost, score = (
                mean_totals(policy, ahead[0] - ends, reward, lambda row: row.to not in ends)[0]
                for reward in (lambda row: row.cost, lambda row: row.score + (row.to in ends) * graph.prizes[row.to])
            )
            results.append((score if has_scores else -cost, -cost, policy[0][0].choice))
    if not results:
        return None
    safe = {at: {n: rows for n, rows in choices[at].items() if {row.to for row in rows} <= sure} for at in states}
    usable = reach([0], lambda at: [row.to for rows in safe[at].values() for row in rows])
    for policy in policies(safe) if has_scores else ():
        ahead = reaches(policy)
        for at in usable - ends:
            is_closed = all(at in ahead[each] for each in ahead[at])
            if (
                is_closed
                and mean_totals(policy, ahead[at], lambda row: row.score, lambda row, at=at: row.to != at)[at] > 0
            ):
                return UNBOUNDED
    merit, cost, _ = max(results)
    return -cost, merit if has_scores else 0, {choice for each, _, choice in results if each == merit}


def best_route(graph, has_goal, within):
    """The greatest score and then the least cost, from all walks of up to some length; None; or `UNBOUNDED`."""
    if within is not None and within < 0:
        return None
    size = len(graph.goals) * (1 if within is None else within + 1)
    totals, results = {(0, 0): (0, 0)}, []  # for a state and the cost that counts: the score, and minus the cost
    for _ in range(20 * size * size):  # long enough for any cycle that gains to make up for the way to it
        ended = [(s + graph.prizes[at], c) for (at, _), (s, c) in totals.items() if graph.goals[at] or not has_goal]
        results.append(max(ended, default=None))
        before = dict(totals)
        for (at, spent), (score, cost) in before.items():
            for row in chain(*graph.choices(at).values()) if not (has_goal and graph.goals[at]) else ():
                if within is None or spent + row.cost <= within:
                    key, total = (
                        (row.to, 0 if within is None else spent + row.cost),
                        (score + row.score, cost - row.cost),
                    )
                    totals[key] = max(totals.get(key, total), total)
        if totals == before:
            break
    if results[-1] != results[min(size, len(results) - 1)]:
        return UNBOUNDED
    return results[-1] and (results[-1][0], -results[-1][1])
