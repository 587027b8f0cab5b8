"""How names, types and constants are spelled in C++."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from solver.core import types
from solver.core.types import Type
from solver.values.base import Value

_NAMES = {"bool": "bool", "tuple": "Tuple", "union": "Union"}


class CppNames:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # the name of each constant
        self.state: Type | None = None  # which is spelled `State`
        self._numbers = count(1)
        self._locals: dict[str, str] = {}
        self._records: dict[object, int] = {}

    def continue_from(self, other: "CppNames") -> None:
        self._numbers, self._records = other._numbers, other._records

    def fresh(self, name: str) -> str:
        """A new C++ name. Its number keeps it apart from every keyword, and from every name in the runtime."""
        stem = "_".join(re.findall(r"[A-Za-z][A-Za-z0-9]*", name.partition("#")[0]))[:40]
        return f"{stem or 'it'}_{next(self._numbers)}"

    def declare(self, local: str) -> str:
        self._locals[local] = self.fresh(local)
        return self._locals[local]

    def local(self, name: str) -> str:
        return self._locals[name]

    @contextmanager
    def new_scope(self) -> Iterator[None]:
        outer, self._locals = self._locals, {}
        yield
        self._locals = outer

    def type(self, of: Type) -> str:
        return "State" if of == self.state else self.in_full(of)

    def in_full(self, of: Type) -> str:
        parts = ", ".join(map(self.type, of.parts))
        if of == types.CELL_BITS:
            return "CellBits"
        if of.kind in ("record", "answer"):
            number = 0 if of.kind == "answer" else self._records.setdefault(of.label, len(self._records) + 1)
            return f"Record<{number}, Tuple<{parts}>>"
        name = _NAMES.get(of.kind, of.kind.title())
        return f"{name}<{parts}>" if parts else name

    def literal(self, of: Type, value: Value) -> str:
        match of.kind:
            case "bool":
                return str(value).lower()
            case "int":
                return f"{int(value)}LL"
            case "real":
                return repr(value)
            case "direction":
                return f"Direction::{value.name.lower()}"
            case "char":
                self.texts.setdefault(value, "")
                return f"Char{{{ord(value)}}}"
            case "text" if value:
                if not self.texts.get(value):
                    self.texts[value] = self.fresh("text")
                return f"text({self.texts[value]})"
        return f"{self.type(of)}{{}}"

    def pack(self, of: Type, items: Sequence[str]) -> str:
        if of.kind == "list":
            return f"list_of<{self.type(of.parts[0])}>({{{', '.join(items)}}})" if items else f"{self.type(of)}{{}}"
        made = f"tuple({', '.join(items)})"
        return made if of.kind == "tuple" else f"{self.type(of)}{{{made}}}"


def is_flat(of: Type) -> bool:
    """Whether values of the type hold no pointers into an arena."""
    return not types.holds(of, "text", "list", "set", "cell bits", "dict", "board", "die")
