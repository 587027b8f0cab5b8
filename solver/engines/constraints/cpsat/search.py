"""The solutions of a model, and the best of them, from CP-SAT.

CP-SAT cannot take a new constraint while it runs. So a solution that rests on a wrong guess, or was seen before, is
skipped. After too many of those, CP-SAT restarts with the clauses that rule them out.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from itertools import groupby
from random import Random

from solver.base.limits import Run, ticking
from solver.engines.constraints.cpsat.conditions import require, require_tally
from solver.engines.constraints.cpsat.connected_pieces import EncodedGraphs
from solver.engines.constraints.cpsat.encoding import Encoder
from solver.engines.constraints.cpsat.formula import FALSE, TRUE, CannotEncode, Linear, total
from solver.engines.constraints.cpsat.guesses import GuessChecker, determining, evidence, truth_in
from solver.engines.constraints.cpsat.solver_thread import Solver
from solver.engines.constraints.cpsat.variables import Read
from solver.engines.constraints.model.connectivity import OneLoop
from solver.engines.constraints.model.effort import setting_up, spend
from solver.engines.constraints.model.pieces import Canonical
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Term, View
from solver.engines.constraints.packing.like_pieces import Packing, Solution
from solver.values.base import Value

# Learning clauses is all that most puzzles need, and presolving them takes longer than that. Others need CP-SAT's
# linear programmes and symmetries. So the two ways take turns, each longer than the last.
_PLAIN = "cp_model_presolve:false linearization_level:0 cp_model_probing_level:0 symmetry_level:0"
_THOROUGH = ""
_STEPS_A_TURN = 300_000  # of effort: the share that another engine may have, for each unit of CP-SAT's work
_FIRST_TURN = 1.0  # in CP-SAT's own count of work, which is the same on every run: a second or so
_FAVOUR_FOR_GRAPHS = 16  # longer turns for plain search, since a linear programme says little about connectivity
_PATIENCE = 4  # useless solutions in one run


class Search:
    """CP-SAT's search of one model. If its budget of effort runs out, it can be called again and goes on."""

    def __init__(self, model: ConstraintModel, packing: Packing, run: Run) -> None:
        self._model, self._run = model, run
        self._encoder = encoder = Encoder(model.domains, packing.groups)
        self._formula, self._checker = encoder.formula, GuessChecker(encoder)
        self._solver = Solver(self._formula.lines, run)
        self._graphs = EncodedGraphs(encoder, [condition.relaxed for condition in packing.rest])
        self._found: dict[Value, Solution] = {}  # by what tells them apart
        self._best: tuple[int, Solution] | None = None
        self._turn = self._restarts = 0
        self._is_done = not all(domain.values for domain in model.domains)
        for tally in ticking(packing.tallies):
            require_tally(encoder, tally)
        for name, conditions in groupby(packing.rest, lambda each: each.name):
            guesses = len(encoder.guesses)
            with setting_up(name):
                for _, _, condition in ticking(conditions):
                    if isinstance(condition, OneLoop):
                        self._graphs.require_loop(condition.graph)
                    else:
                        require(encoder, condition)
            if len(encoder.guesses) > guesses:
                self._note_unencoded(f"the constraint `{name}`")

    def _note_unencoded(self, what: str) -> None:
        if what not in self._run.unencoded:
            self._run.unencoded.append(what)

    def _candidates(self, parameters: str, extra: str = "") -> Generator[tuple[Solution, bool], None, None]:
        """The solutions of the formula as it is now, each with whether all its guesses were right."""
        self._encoder.variables.complete()
        reader, guesses = self._encoder.variables.reader(), list(self._encoder.guesses)
        graphs = [each for each in self._graphs.known.values() if each.guess is not None]

        def are_right(at: Solution, read: Read) -> bool:
            wrong = [self._checker.refute(term, guess, at, read) for term, guess in guesses]
            return not any(wrong + [encoded_graph.refute(truth_in(read)) for encoded_graph in graphs])

        if rules := [each.corner_rule for each in graphs if each.corner_rule not in (None, FALSE)]:
            extra += f" constraints{{bool_and{{literals:{rules}}}}}"
        with closing(self._solver.solutions(parameters, extra)) as found:
            for read in found:
                yield (at := reader(read)), are_right(at, read)

    def _holds(self, at: Solution, is_right: bool, is_first: bool) -> bool:
        """Whether a candidate is a solution, despite any wrong guess. The first is always checked, to catch bugs."""
        if (is_first or not is_right) and not all(each.relaxed.value(at) for each in self._model.conditions):
            if is_right:
                raise RuntimeError("a bug in the cpsat engine: its solution breaks a constraint")
            return False
        return self._model.accepts(at)

    def _limited(self, *ways: str) -> str:
        way, work = ways[self._turn % 2], self._work()
        if way == ways[0] == _PLAIN and self._graphs.known:
            work *= _FAVOUR_FOR_GRAPHS
        return f"{way} max_deterministic_time:{work}"

    def _work(self) -> float:
        return _FIRST_TURN * 4.0 ** (self._turn // 2)

    def _end_turn(self) -> None:
        work, self._turn = self._work(), self._turn + 1
        if not self._graphs.known:  # no other engine does better with those
            spend(int(work * _STEPS_A_TURN))

    def solutions(self) -> Generator[Solution, None, None]:
        """Yields the solutions, one for each value of the model's `distinct` if it has that."""
        yield from list(self._found.values())
        while not self._is_done:
            yield from self._more()

    def another(self, unseen: Sequence[int]) -> Solution | None:
        """A solution in which some variable is among its `unseen` positions. From now on there are no others."""
        variables, hints, random = self._encoder.variables, dict[int, int](), Random(len(self._found))
        wanted = [(variable, list(members(positions))) for variable, positions in enumerate(unseen) if positions]
        self._formula.clause(*(variables.takes_one_of(*each) for each in wanted))
        for variable, positions in random.sample(wanted, len(wanted)):
            if (literal := variables.takes_one_of(variable, [random.choice(positions)])) not in (TRUE, FALSE):
                hints.setdefault(max(literal, ~literal), int(literal > 0))
        while not self._is_done:
            with closing(self._more(f"solution_hint{{vars:{list(hints)} values:{list(hints.values())}}}")) as found:
                if (at := next(found, None)) is not None:
                    return at
        return None

    def _more(self, extra: str = "") -> Generator[Solution, None, None]:
        """The new solutions of one run."""
        model, found, met = self._model, self._found, dict[Solution, None]()
        is_listing = len(found) > 1 or self._turn % 2 == 0  # presolving does far more if it need keep only one
        parameters = _PLAIN if len(found) > 1 else self._limited(_PLAIN, _THOROUGH)
        patience, is_stopped = _PATIENCE + self._restarts + len(found) // 16, False
        if is_listing:
            parameters += " enumerate_all_solutions:true"
        with closing(self._candidates(parameters, extra)) as candidates:
            for at, is_right in candidates:
                if self._holds(at, is_right, not found):
                    if at not in met and isinstance(model.distinct, Canonical):
                        patience += 1  # no clause would rule out more than this one image
                    met[at] = None
                    if (key := model.distinction(model.values(at)) if model.distinct else at) not in found:
                        found[key] = at
                        patience += 3
                        yield at
                patience -= 1
                is_stopped = patience <= 0 or not is_listing
                if is_stopped:
                    break
        self._is_done, self._restarts = self._solver.is_finished, self._restarts + 1
        if not self._is_done:
            self._rule_out(list(met))
            if not is_stopped:
                self._end_turn()

    def _rule_out(self, met: Sequence[Solution]) -> None:
        model = self._model
        variables = [View(*each) for each in enumerate(model.domains)]

        def telling(at: Solution) -> Sequence[Term]:
            return determining(model.distinct, at, self._encoder.variables.shared) if model.distinct else variables

        for clause in dict.fromkeys(tuple(evidence(self._encoder, telling(at), at)) for at in met):
            self._formula.clause(*[~literal for literal in clause])
        if len(self._found) > 1:
            for encoded_graph in self._graphs.known.values():
                encoded_graph.fix_forests()

    def best(self, sign: int) -> Solution | None:
        """The solution with the least `sign * objective`."""
        model = self._model

        def score(at: Solution) -> int:
            return sign * model.score(model.values(at))

        if (cost := self._cost(sign)) is None:
            with closing(self.solutions()) as every:
                return min(every, key=score, default=None)
        return self._least(cost, score)

    def _cost(self, sign: int) -> Linear | None:
        objective, guesses, cost = self._model.objective, len(self._encoder.guesses), None
        if objective and objective.span:
            with suppress(CannotEncode):
                cost = total([(sign, self._encoder.number(objective))])
        if objective and (cost is None or len(self._encoder.guesses) > guesses):
            self._note_unencoded("the objective")
        return cost

    def _aim(self, cost: Linear, low: int, high: int) -> tuple[Linear, int]:
        """Holds the cost between two bounds. Gives what to minimise, and how much of the cost one unit of that is.

        A large cost is minimised by its two leading digits, counted from `low`.
        """
        formula = self._formula
        formula.within(cost, [(low, high)])
        if not formula.is_large(cost):
            return cost, 1
        formula.equate(excess := formula.in_digits(high - low), total([(1, cost)], -low))
        leading = list(excess.weights.items())[-2:]
        unit = leading[0][1] if leading else 1
        return Linear(0, {digit: weight // unit for digit, weight in leading}), unit

    def _least(self, cost: Linear, score: Callable[[Solution], int]) -> Solution | None:
        low, high = self._formula.span(cost)
        while not self._is_done and (before := self._best[0] if self._best else high + 1) > low:
            aim, unit = self._aim(cost, low, before - 1)
            objective = f"objective{{vars:{list(aim.weights)} coeffs:{list(aim.weights.values())}}}"
            is_right = True
            ways = self._limited(_THOROUGH, _PLAIN)
            with closing(self._candidates(ways, objective if aim.weights else "")) as candidates:
                for at, is_right in candidates:
                    if self._holds(at, is_right, not self._best) and (not self._best or score(at) < self._best[0]):
                        self._best = score(at), at
                    if not is_right:  # CP-SAT now has a bound that may be false
                        break
            self._is_done = self._solver.is_finished
            if self._is_done and unit > 1 and self._best and self._best[0] < before:
                # Only the leading digits are settled.
                low, self._is_done = low + (self._best[0] - low) // unit * unit, False
            elif is_right and not self._is_done:
                self._end_turn()
        return self._best[1] if self._best else None
