"""What a state graph offers a player with some aim. `search/prospects.hpp` is the same.

Every aim is a total of rewards until play ends. To end is a choice of its own, whose reward is the file's score, or the
1 that a probability counts for a goal.
"""

from collections.abc import Callable

from solver.base.errors import PuzzleError
from solver.base.limits import Run, tick
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import State, StateSpace, Step
from solver.engines.valuation.components import Valuation
from solver.engines.valuation.nodes import NOTHING, Choice, Edge, Node, Number, Status, Worth
from solver.language.aims import Aim

_TIE = 1e-11  # choices that differ by less are all among the best


class Prospects:
    """`number` is as for a `Valuation`. `one_choice` says why a state may not have several, if it may not.

    With `hurries`, of equally good choices the best is the one that ends play soonest.
    """

    def __init__(
        self,
        space: StateSpace,
        aim: Aim,
        run: Run,
        number: Callable[[int], Number],
        one_choice: str = "",
        hurries: bool = False,
    ) -> None:
        self._space, self._aim, self._run, self._one_choice, self._hurries = space, aim, run, one_choice, hurries
        self._valuation = Valuation(self._choices, number, endless_is_zero=aim is Aim.CHANCE)
        self._nodes: dict[tuple[State, int | None], Node] = {}
        self._end = Node((), None, Status.VALUED)
        self._too_costly = self._end if aim is Aim.CHANCE else Node((), None, Status.ENDLESS)

    def valued(self, state: State, within: int | None) -> Node:
        """The state's node, with its value. It is an error if that has no bound."""
        self._valuation.settle(node := self._node(state, within))
        if node.cycle:
            mend = "make the state remember what has been used up" + (
                ", or give the moves a cost and the query a `within`" if self._aim is Aim.ROUTE else ""
            )
            error = PuzzleError("the score has no bound, since play can go round a cycle that gains", mend=mend)
            error.context.append(f"from the state {self._space.describe(node.cycle.state)}")
            raise error
        return node

    def _node(self, state: State, left: int | None) -> Node:
        if left is not None and left < 0:
            return self._too_costly
        if (node := self._nodes.get((state, left))) is None:
            node = self._nodes[state, left] = Node(state, left)
        return node

    def _reward(self, cost: int, score: int) -> Worth:
        if self._aim is Aim.CHANCE:
            return Worth(0, 0, 1) if self._hurries else NOTHING
        if self._aim is Aim.COST:
            return Worth(0, cost, 1 if self._hurries else 0)
        return Worth(max(score, 0), max(-score, 0), 1 if self._hurries else cost)

    def _ending(self, state: State) -> Choice:
        score = 1 if self._aim is Aim.CHANCE else self._space.final_score(state)
        return Choice([Edge(self._end, 1, Worth(max(score, 0), max(-score, 0), 0))], None)

    def _choices(self, node: Node) -> list[Choice]:
        space, state, is_route = self._space, node.state, self._aim is Aim.ROUTE
        self._run.visited += 1
        tick()
        if space.is_goal(state):
            return [self._ending(state)]
        choices = [self._ending(state)] if is_route and space.goal is None else []
        for after, cost, taken, score, weight, choice in space.outcomes(state):
            tick()
            to = self._node(after, None if node.left is None else node.left - cost)
            edge = Edge(to, 1 if is_route else weight, self._reward(cost, score))
            if not is_route and choices and choices[-1].taken is choice:
                choices[-1].outcomes.append(edge)
            else:
                choices.append(Choice([edge], taken if is_route else choice))
        if self._one_choice and len(choices) > 1:
            first, second = (space.choice_label(state, each.taken or ()) for each in choices[:2])
            error = PuzzleError(
                f"{self._one_choice}, and here there are {len(choices)}, such as {first!r} and {second!r}"
            )
            error.context.append(f"in the state {space.describe(state)}")
            raise error
        return choices or ([self._ending(state)] if space.goal is None else [])

    def best_moves(self, node: Node) -> tuple[str, ...]:
        """The labels of the choices that are as good as any, at a node that has been valued."""
        if node.best is None or node.best.taken is None:
            return ()
        choices, tolerance = self._choices(node), _TIE if self._valuation.tolerance else 0
        self._run.visited -= 1

        def is_best(choice: Choice) -> bool:
            if (worth := self._valuation.worth_of(node, choice)) is None:
                return False
            return not (node.worth.beats(worth, tolerance) if self._hurries else worth.lead(node.worth, tolerance))

        best = choices if len(choices) == 1 else filter(is_best, choices)  # residues have no order
        return tuple(self._space.choice_label(node.state, each.taken) for each in best if each.taken)

    def route(self, node: Node) -> Route:
        """The best route from a node that has been valued for the aim `ROUTE`."""
        route = Route(node.state)
        while node.best and (taken := node.best.taken):
            tick()
            [(after, _, reward)] = node.best.outcomes
            route.steps.append(Step(taken[0].name, self._space.label(node.state, taken), reward.cost, after.state))
            node = after
        return route
