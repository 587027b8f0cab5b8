"""The solutions of a model, and the best of them, from CP-SAT.

CP-SAT cannot take a new constraint while it runs. So a solution that is no use, as it rests on a wrong guess or has
been seen before, is passed over; and when too many have been, CP-SAT starts again with all that they taught.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from itertools import count

from solver.base.limits import Run, ticking
from solver.constraints.cpsat.conditions import require
from solver.constraints.cpsat.formula import Linear, Unlowerable, total
from solver.constraints.cpsat.graphs import Networks
from solver.constraints.cpsat.guesses import Checker, determining, evidence, truth_in
from solver.constraints.cpsat.lowering import Lowering
from solver.constraints.cpsat.solving import Solver
from solver.constraints.cpsat.variables import Read
from solver.constraints.model.pieces import OneLoop
from solver.constraints.model.problem import ConstraintModel
from solver.constraints.model.terms import View
from solver.values.base import Value

Solution = tuple[int, ...]  # a position in each variable's domain
# Learning clauses is all that most puzzles need, and presolving them takes longer than that. Others need CP-SAT's
# linear programmes and symmetries. So the two ways take turns, each longer than the last.
_PLAIN = "cp_model_presolve:false linearization_level:0 cp_model_probing_level:0 symmetry_level:0"
_THOROUGH = ""
_FIRST_TURN = 1.0  # in CP-SAT's own count of work, which is the same on every run: a second or so
_PATIENCE = 4  # useless solutions in one run


class Search:
    def __init__(self, model: ConstraintModel, run: Run) -> None:
        self._model, self._run = model, run
        self._lowering = lowering = Lowering(model.domains)
        self._formula, self._checker = lowering.formula, Checker(lowering)
        self._solver = Solver(self._formula.lines, run)
        self._networks = Networks(lowering, [condition.relaxed for condition in model.conditions])
        lowering.special = self._networks.lowered
        self._is_empty = not all(domain.values for domain in model.domains)
        for name, _, condition in ticking(model.conditions):
            guesses = len(lowering.guesses)
            if isinstance(condition, OneLoop):
                self._networks[condition.graph].require_loop()
            else:
                require(lowering, condition)
            if len(lowering.guesses) > guesses:
                self._remark(f"the constraint `{name}`")

    def _remark(self, what: str) -> None:
        if what not in self._run.unlowered:
            self._run.unlowered.append(what)

    def _candidates(self, parameters: str, extra: str = "") -> Generator[tuple[Solution, bool], None, None]:
        """The solutions of the formula as it is now, each with whether all its guesses were right."""
        self._lowering.variables.complete()
        reader, guesses = self._lowering.variables.reader(), list(self._lowering.guesses)
        networks = [each for each in self._networks.known.values() if each.guess is not None]

        def are_right(at: Solution, read: Read) -> bool:
            wrong = [self._checker.refute(term, guess, at, read) for term, guess in guesses]
            return not any(wrong + [network.refute(truth_in(read)) for network in networks])

        with closing(self._solver.solutions(parameters, extra)) as found:
            for read in found:
                yield (at := reader(read)), are_right(at, read)

    def _holds(self, at: Solution, is_right: bool, is_first: bool) -> bool:
        """A wrong guess may not have mattered. The first solution is checked in any case, as a test of the lowering."""
        if (is_first or not is_right) and not all(each.relaxed.value(at) for each in self._model.conditions):
            if is_right:
                raise RuntimeError("a bug in the cpsat engine: its solution breaks a constraint")
            return False
        return self._model.accepts(at)

    def solutions(self) -> Iterator[Solution]:
        """One for each value of the model's `distinct`, if it has that."""
        model, seen, turn = self._model, set[Value](), 0
        telling = (
            [View(*each) for each in enumerate(model.domains)] if not model.distinct else determining(model.distinct)
        )
        for restarts in () if self._is_empty else count():
            parameters = _turn(turn, _PLAIN, _THOROUGH) if len(seen) < 2 else _PLAIN
            met, patience = list[Solution](), _PATIENCE + restarts + len(seen) // 16
            with closing(self._candidates(f"{parameters} enumerate_all_solutions:true")) as candidates:
                for at, is_right in candidates:
                    if self._holds(at, is_right, not seen):
                        met.append(at)
                        if (key := model.distinction(model.values(at)) if model.distinct else at) not in seen:
                            seen.add(key)
                            patience += 2
                            yield at
                            continue
                    if (patience := patience - 1) <= 0:
                        break
                else:
                    if self._solver.is_finished:
                        return
                    turn += 1
            for network in self._networks.known.values() if len(seen) > 1 else ():
                network.fix_forests()
            for clause in dict.fromkeys(tuple(evidence(self._lowering, telling, at)) for at in met):
                self._formula.clause(*[~literal for literal in clause])

    def best(self, sign: int) -> Solution | None:
        """The solution with the least `sign * objective`."""
        model = self._model

        def score(at: Solution) -> int:
            return sign * model.score(model.values(at))

        if (cost := self._cost(sign)) is None:
            return min(self.solutions(), key=score, default=None)
        return None if self._is_empty else self._least(cost, score)

    def _cost(self, sign: int) -> Linear | None:
        objective, guesses, cost = self._model.objective, len(self._lowering.guesses), None
        if objective and objective.span:
            with suppress(Unlowerable):
                self._formula.span(number := total([(sign, self._lowering.number(objective))]))
                cost = number
        if objective and (cost is None or len(self._lowering.guesses) > guesses):
            self._remark("the objective")
        return cost

    def _least(self, cost: Linear, score: Callable[[Solution], int]) -> Solution | None:
        aim = f"objective{{vars:{list(cost.weights)} coeffs:{list(cost.weights.values())}}}" * bool(cost.weights)
        best, least, turn = None, 0, 0
        while True:
            with closing(self._candidates(_turn(turn, _THOROUGH, _PLAIN), aim)) as candidates:
                for at, is_right in candidates:
                    if self._holds(at, is_right, best is None) and (best is None or score(at) < least):
                        best, least = at, score(at)
                    if not is_right:  # CP-SAT now has a bound that may be false
                        break
                else:
                    if self._solver.is_finished:
                        return best
                    turn += 1
            if best is not None:
                self._formula.within(cost, [(self._formula.span(cost)[0], least - 1)])


def _turn(number: int, *ways: str) -> str:
    return f"{ways[number % 2]} max_deterministic_time:{_FIRST_TURN * 4 ** (number // 2)}"
