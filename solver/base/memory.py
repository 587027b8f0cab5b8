"""How much memory the machine, its control groups and `ulimit` leave to this process."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath


@cache
def default_memory() -> int:
    """Half of the tightest ceiling, or most of what is free under it if that is less."""
    import psutil

    machine = psutil.virtual_memory()
    ceilings = [(machine.total, machine.available), *((limit, limit) for limit in group_limits()), *_process_limits()]
    return max(0, min(min(total // 2, free * 3 // 4) for total, free in ceilings))


def group_limits(root: Path = Path("/")) -> Iterator[int]:
    """The limits of this process's control group and of every group above it, since any of them can kill it."""
    groups = {"": "/", "memory": "/"}  # by controller; version 2 names none
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            groups |= dict.fromkeys(controllers.split(","), path)
    for controller, name in (("", "memory.max"), ("memory", "memory.limit_in_bytes")):
        group = PurePosixPath(groups[controller].lstrip("/"))
        for each in (group, *group.parents):
            with suppress(OSError, ValueError):  # a container hides the groups above it, and no limit is "max"
                yield int((root / "sys/fs/cgroup" / controller / each / name).read_text())


def _process_limits() -> Iterator[tuple[int, int]]:
    """`ulimit -v` and `ulimit -d`, each with what is left of it."""
    if sys.platform == "win32":
        return
    import resource

    import psutil

    held = psutil.Process().memory_info()
    for kind, used in ((resource.RLIMIT_AS, held.vms), (resource.RLIMIT_DATA, getattr(held, "data", 0))):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            yield limit, limit - used
