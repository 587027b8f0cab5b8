"""The mend for a `|` block whose first row is indented, so that YAML takes the rows below to be outside it."""

import re

from solver.language.yaml.source import Source

_HEADER = re.compile(r"( *(?:- +)*)([^#\s].*:\s+)?(?:&\S+\s+)?\|([-+]?)\s*(?:#.*)?")


def margin_mend(source: Source, line: int) -> str | None:
    """What to write instead, if this line (from 0) belongs to such a block."""
    lines = source.lines

    def margin(number: int) -> int:
        return len(lines[number]) - len(lines[number].lstrip(" "))

    if line >= len(lines):
        return None
    least = margin(line)
    for above in reversed(range(line)):
        if lines[above].strip() and margin(above) < least:
            if header := _HEADER.fullmatch(lines[above][:200]):
                break
            least = margin(above)
    else:
        return None
    owner = len(header[1]) if header[2] else header[1].rfind("-")
    end = next((n for n in range(line, len(lines)) if lines[n].strip() and margin(n) <= owner), len(lines))
    margins = [margin(n) for n in range(above + 1, end) if lines[n].strip()]
    if not margins or not owner < min(margins) < margins[0] or end == line:
        return None
    why = f"the first row of the `|` block on line {above + 1} sets its margin, and is indented more than others"
    if (step := min(margins) - owner) > 9:
        return f"{why}; move all the rows {step - 2} spaces to the left, and write `|2{header[3]}`"
    return f"{why}; write `|{step}{header[3]}` in place of `|{header[3]}`"
