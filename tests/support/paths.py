"""Where the project's files are."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
PUZZLE = str(Path(sys.executable).with_name("puzzle"))
