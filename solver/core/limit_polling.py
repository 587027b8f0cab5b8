"""How often the evaluator looks at the limits: `if next(beat, True): look()`, at each step of a loop and each call.

Reading the clock costs more than most steps do, so one step in sixteen looks. Every step does while steps are slow,
or may be. All loops and threads share the one beat, so short loops count too when they are nested; each thread
that looks sees its own limits.
"""

import weakref
from collections.abc import Callable
from itertools import chain, repeat
from time import monotonic
from typing import Any

from solver.base.limits import current, tick

POLLS_ITSELF = "%polls"  # a global of every function that the evaluator builds
_STEPS = 16
_SLOW = 0.01  # seconds, for that many steps
_SELDOM, _ALWAYS = (False,) * (_STEPS - 1) + (True,), (True,)
_bar = list(_SELDOM)
beat = chain.from_iterable(repeat(_bar))

# An entry for each piece of work, in any thread, that has made a large value: one operation can then be slow.
wary: dict[int, object] = {}
_steps, _began = 0, 0.0


def look() -> None:
    global _steps, _began
    _steps += len(_bar)
    if _steps >= _STEPS:
        now = monotonic()
        _bar[:] = _ALWAYS if wary or now - _began > _SLOW else _SELDOM
        _steps, _began = 0, now
    tick()


def be_wary() -> None:
    """For as long as the limits now in force exist."""
    if (key := id(watch := current())) not in wary:
        wary[key] = weakref.ref(watch, lambda _: wary.pop(key, None))
    _bar[:] = _ALWAYS


def polling(function: Any) -> Callable[..., Any]:
    """Wraps a function that will be called for each item of a list, so that it polls the limits."""
    if POLLS_ITSELF in getattr(function, "__globals__", ()):
        return function  # type: ignore[no-any-return]

    def call(*given: Any) -> Any:
        if next(beat, True):
            look()
        return function(*given)

    return call
