"""Equal states are one state, unless the rules can tell them apart."""

import pytest

import solver

ENGINES = ["auto", "networkx", "native", "planner"]
LINE = """
state:
  line: dict(ann=3, bob=1, cy=2)
let:
  head(queue): next(name for name in queue)
moves:
  back:
    then:
      line: dict(line.items()[1:] + line.items()[:1])
goal: {goal}
queries: {{route: {{find: shortest}}}}
"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("goal", ["line.keys()[0] == 'cy'", "head(line) == 'cy'", "str(line)[2] == 'c'"])
@pytest.mark.slow
def test_rules_may_read_the_order_of_a_dict(engine, goal):
    assert solver.loads(LINE.format(goal=goal)).ask("route", engine=engine).cost == 2


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("start", "then", "goal"),
    [("1", "true", "v is true"), ("true", "1", "str(v) == '1'"), ("([1])", "([2 > 1])", "f'{v[0]}' == 'True'")],
)
@pytest.mark.slow
def test_rules_may_tell_true_from_one(engine, start, then, goal):
    rules = f"state:\n  v: {start}\nmoves:\n  go:\n    then:\n      v: {then}\ngoal: {goal}\n"
    assert solver.loads(rules + "queries: {route: {find: shortest}}").ask("route", engine=engine).cost == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_order_that_no_rule_reads_makes_no_new_state(engine):
    puzzle = solver.loads("""
state: {seen: dict()}
moves:
  add:
    for: k in range(3)
    if: k not in seen and sum(seen.values()) < 9 and all(v > 0 for v in seen.values())
    then:
      seen[k]: 1
queries: {every: {find: reachable}}
""")
    assert puzzle.ask("every", engine=engine).count == 8
