"""Tables on standard output, as CSV."""

import csv
import sys
from collections.abc import Iterable
from typing import Any


def print_row(values: Iterable[Any]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerow(map(_safe_in_spreadsheet, values))


def _safe_in_spreadsheet(value: Any) -> Any:
    """A spreadsheet would run text that starts as a formula does."""
    if not isinstance(value, str):
        return value
    value = value.replace("\r", " ")
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith("\t") else value
