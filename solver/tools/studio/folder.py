"""The folder that the studio serves, and the one place that says what may be read and written."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.language.documents import built_in_folder
from solver.values.words.word_lists import ENABLE_PATH

PUZZLES = (".yaml", ".yml")


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def title_for(path: Path) -> str:
    """A title made of the file's name."""
    words = path.stem.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


@cache
def _shipped() -> list[Path]:
    """Where the built-in rulebooks and word list are."""
    return [real(built_in_folder()), real(ENABLE_PATH)]


class Folder:
    """Files go by their names: paths from the root, with `/`. A link counts as the place that it leads to."""

    def __init__(self, root: Path) -> None:
        self.root = real(root)

    def holds(self, path: Path) -> bool:
        return real(path).is_relative_to(self.root)

    def is_built_in(self, path: Path) -> bool:
        return any(map(real(path).is_relative_to, _shipped()))

    def admit(self, path: Path) -> None:
        """Refuses a file that may not be read."""
        if not (self.holds(path) or self.is_built_in(path)):
            raise self._outside(path)

    def path(self, name: str) -> Path:
        if not name.isprintable():
            raise PuzzleError(f"{name!r} cannot be the name of a file")
        if not self.holds(path := Path(os.path.normpath(self.root / name))) or not path.is_relative_to(self.root):
            raise self._outside(name)
        return path

    def writable(self, name: str) -> Path:
        if self.is_built_in(path := self.path(name)):
            mend = "start a new puzzle that builds on it, in another folder"
            raise PuzzleError(f"{name} is among the built-in rulebooks, which are read-only", mend=mend)
        return path

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def names(self) -> list[str]:
        """The YAML files, but for hidden ones and those of installed packages."""
        found = []
        for above, folders, names in os.walk(self.root):
            is_installed = "pyvenv.cfg" in names and Path(above) != self.root
            folders[:] = [each for each in folders if not (is_installed or each[0] == "." or each == "node_modules")]
            paths = (Path(above, each) for each in names if each[0] != "." and each.lower().endswith(PUZZLES))
            found += [self.name_of(path) for path in paths if self.holds(path) and os.path.isfile(path)]
        return sorted(filter(str.isprintable, found), key=lambda name: name.casefold().rpartition("/"))

    def identities(self) -> dict[str, tuple[int, ...]]:
        """For each of the `names`, what stays the same when the file is renamed."""
        found: dict[str, tuple[int, ...]] = {}
        for name in self.names():
            with suppress(OSError):
                status = os.lstat(self.root / name)
                found[name] = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
        return found

    def _outside(self, name: object) -> PuzzleError:
        return PuzzleError(f"{name} is outside the studio's folder", mend="start the studio in a folder that holds it")
