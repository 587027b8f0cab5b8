"""How often the evaluator checks the limits. Each step of a loop, and each call, runs `if next(poll_due, True):
poll_limits()`.

Reading the clock costs more than most steps do, so only one step in sixteen polls. Every step polls while steps are
slow, or may be. All loops and threads share one iterator, so short nested loops count too. Each thread that polls
checks its own limits.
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
_cycle = list(_SELDOM)
poll_due = chain.from_iterable(repeat(_cycle))

# One entry for each set of limits, in any thread, under which a large value was made: one operation can then be slow.
large_value_users: dict[int, object] = {}
_steps, _began = 0, 0.0


def poll_limits() -> None:
    """Checks the limits, and chooses how often to poll from how long the last steps took."""
    global _steps, _began
    _steps += len(_cycle)
    if _steps >= _STEPS:
        now = monotonic()
        _cycle[:] = _ALWAYS if large_value_users or now - _began > _SLOW else _SELDOM
        _steps, _began = 0, now
    tick()


def poll_every_step() -> None:
    """Polls at every step from now on, for as long as the current limits exist."""
    if (key := id(limits := current())) not in large_value_users:
        large_value_users[key] = weakref.ref(limits, lambda _: large_value_users.pop(key, None))
    _cycle[:] = _ALWAYS


def polling(function: Any) -> Callable[..., Any]:
    """Wraps a function that will be called for each item of a list, so that it polls the limits."""
    if POLLS_ITSELF in getattr(function, "__globals__", ()):
        return function  # type: ignore[no-any-return]

    def call(*given: Any) -> Any:
        if next(poll_due, True):
            poll_limits()
        return function(*given)

    return call
