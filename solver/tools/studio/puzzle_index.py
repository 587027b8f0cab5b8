"""The folder's puzzles with their test status, kept current as files change."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path

from solver.queries.judge.recorded import ANSWERS
from solver.tools.studio import read_tasks
from solver.tools.studio.folder import Folder
from solver.tools.studio.task_context import Message
from solver.tools.studio.warm_pool import Failed, WarmPool

_SECONDS_BEFORE_TESTING = 0.4  # the redraw goes first


class Reads(set[Path]):
    """The files that a task has read or looked for."""

    def hear(self, message: Message) -> None:
        if message["kind"] == "reading":
            self.update(message["paths"])

    def are_among(self, changed: Collection[Path]) -> bool:
        """A folder that is moved is reported without its files."""
        return any(each in changed for path in self for each in (path, *path.parents))


class PuzzleIndex:
    """Files are tested one at a time, those that changed last first. `listeners` hear of every change."""

    def __init__(self, folder: Folder, workers: WarmPool) -> None:
        self.entries: dict[str, Message] = {}
        self.listeners = set[Callable[[Message], None]]()
        self._folder, self._workers = folder, workers
        self._reads: dict[str, Reads] = {}
        self._identities: dict[str, tuple[int, ...]] = {}
        self._waiting: list[str] = []
        self._testing: asyncio.Task[None] | None = None

    def listing(self) -> Message:
        return {"kind": "listing", "entries": list(self.entries.values())}

    async def update(self, changed: Collection[Path]) -> None:
        before, self._identities = self._identities, await asyncio.to_thread(self._folder.identities)
        names = list(self._identities)
        gone = {identity: name for name, identity in before.items() if name not in self._identities}
        renamed = {gone[identity]: name for name, identity in self._identities.items() if identity in gone}
        has_cases = any(path.suffix.lower() in (".in", *ANSWERS) for path in changed)
        stale = dict.fromkeys(
            name
            for name in names
            if name not in self.entries
            or self._reads[name].are_among(changed)
            or (has_cases and self.entries[name].get("role") == "judge")
        )
        if not stale and names == list(self.entries):
            return
        self.entries = {name: self.entries.get(name, {"name": name}) for name in names}
        self._reads = {name: self._reads.get(name, Reads()) for name in names}
        for name in stale:
            self.entries[name] = self.entries[name] | {"status": "waiting"}
            self._reads[name] = Reads()
        self._waiting = [*stale, *(name for name in self._waiting if name in self.entries and name not in stale)]
        self._tell(self.listing() | {"renamed": renamed})
        if self._testing:
            self._testing.cancel()
        self._testing = asyncio.create_task(self._test())

    async def _test(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_TESTING)
        while self._waiting:
            name = self._waiting[0]
            try:
                found = await self._workers.run(read_tasks.test, name, on_message=self._reads[name].hear)
            except Failed as failure:
                found = {"status": "stopped", "messages": [each["message"] for each in failure.faults]}
            self._waiting.remove(name)
            self.entries[name] = {"name": name, **found}
            self._tell({"kind": "entry", "entry": self.entries[name]})

    def _tell(self, message: Message) -> None:
        for listener in self.listeners:
            listener(message)
