"""A rulebook's moves, compiled into one Python generator."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from solver.core import operations
from solver.core.operations import Draft
from solver.language.compiler import Compiler, load
from solver.language.expressions import Clauses
from solver.language.parts import Assignment, Move
from solver.language.rulebook import Rulebook
from solver.values.grids import OffBoard


def carried_locals(move: Move) -> tuple[str, ...]:
    """The locals that each successor brings along, for its label to be worked out if it is ever wanted."""
    return move.label.locals if move.label else move.bound


def _store(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _tuple(items: list[ast.expr]) -> ast.Tuple:
    return ast.Tuple(items, ast.Load())


class _MoveCompiler:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.compiler = Compiler(book.varying, book.parameters)

    def unless_off_board(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [ast.Try(body, [ast.ExceptHandler(self.compiler.constant(OffBoard), None, [ast.Pass()])], [], [])]

    def loops(self, clauses: Clauses | None, body: list[ast.stmt], each_alone: bool) -> list[ast.stmt]:
        """With `each_alone`, an off-board read drops only the binding at hand."""
        for clause in reversed(clauses.generators if clauses else []):
            target, items, tests = self.compiler.loop(clause)
            for test in reversed(tests):
                body = [ast.If(test, body, [])]
            loop = ast.For(target, items, self.unless_off_board(body) if each_alone else body, [])
            body = [self.compiler.blame(loop, clause.iter)]
        return body

    def assignment(self, assignment: Assignment) -> list[ast.stmt]:
        name, value = f"%new {assignment.variable}", self.compiler.value(assignment.value.tree)
        is_drafted = assignment.clauses and assignment.keys
        if assignment.keys:
            keys = _tuple([self.compiler.value(key.tree) for key in assignment.keys])
            value = self.compiler.call(Draft.put if is_drafted else operations.with_item, load(name), keys, value)
            self.compiler.blame(value, assignment.keys[-1].tree)
        body = self.loops(assignment.clauses, [_store(name, value)], each_alone=False)
        if not is_drafted:
            return body
        begin, end = (_store(name, self.compiler.call(step, load(name))) for step in (Draft, Draft.finished))
        return [begin, *body, end]

    def move(self, move: Move) -> list[ast.stmt]:
        compiler = self.compiler
        changed = dict.fromkeys(each.variable for each in move.assignments)
        body: list[ast.stmt] = [_store(f"%new {name}", load(f"%old {name}")) for name in changed]
        for assignment in move.assignments:
            body += self.assignment(assignment)
        state: list[ast.expr] = [
            compiler.call(operations.placed, load(f"%new {name}"), load(f"%old {name}"))
            if name in changed
            else load(f"%old {name}")
            for name in self.book.state
        ]
        cost: ast.expr = ast.Constant(1)
        if move.cost:
            cost = compiler.blame(compiler.call(operations.cost, compiler.value(move.cost.tree)), move.cost.tree)
        taken = _tuple([compiler.constant(move), *map(load, carried_locals(move))])
        body.append(ast.Expr(ast.Yield(_tuple([_tuple(state), cost, taken]))))
        for name, step in reversed(move.steps):
            body = (
                [_store(name, compiler.value(step.tree)), *body]
                if name
                else [ast.If(compiler.condition(step.tree), body, [])]
            )
        return [_store("%move", compiler.constant(move)), *self.unless_off_board(self.loops(move.clauses, body, True))]


def compile_moves(book: Rulebook) -> Callable[..., Iterator[tuple[Any, int, Any]]]:
    """A generator of (state, cost, (move, *carried locals)), from the scope, the frame and the state's values."""
    if "moves" not in book.memo:
        maker = _MoveCompiler(book)
        body = [statement for move in book.moves.values() for statement in maker.move(move)]
        body.append(ast.Expr(ast.YieldFrom(_tuple([]))))
        book.memo["moves"] = maker.compiler.function([f"%old {name}" for name in book.state], body)
    return book.memo["moves"]  # type: ignore[no-any-return]


def failed_move(error: BaseException) -> tuple[Move | None, dict[str, Any]]:
    """The move that was being tried when the generator failed, and its locals then."""
    trace = error.__traceback__
    while trace and "%move" not in trace.tb_frame.f_locals:
        trace = trace.tb_next
    local = dict(trace.tb_frame.f_locals) if trace else {}
    return local.get("%move"), local
