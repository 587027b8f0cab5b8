"""Arrays that are filled from the front, and take memory only as they fill."""

import mmap
import sys
from contextlib import suppress
from typing import Any

import numpy as np

_POPULATE_WRITE = 23  # Linux's MADV_POPULATE_WRITE, which Python does not name


class Column:
    """Unlike numpy's own arrays it asks for no huge pages, which are dear on virtual machines and no use in a queue."""

    def __init__(self, rows: int, width: int, kind: Any) -> None:
        self._row_bytes, self._ready = width * np.dtype(kind).itemsize, 0
        try:
            self._pages = mmap.mmap(-1, rows * self._row_bytes, access=mmap.ACCESS_COPY)
        except OSError:
            raise MemoryError from None
        self.array = np.frombuffer(self._pages, kind).reshape(rows, width)

    def prepare(self, rows: int) -> None:
        """Takes the pages for so many rows in one call, at half the cost of a fault for each."""
        end = rows * self._row_bytes // mmap.PAGESIZE * mmap.PAGESIZE
        if sys.platform == "linux" and end > self._ready:
            with suppress(OSError):
                self._pages.madvise(_POPULATE_WRITE, self._ready, end - self._ready)
            self._ready = end
