"""Running compiled code under AddressSanitizer and UndefinedBehaviorSanitizer, in a child Python."""

import os
import shutil
import subprocess

import pytest

_COMPILER = "g++ -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"


def sanitized_environment() -> dict[str, str]:
    """The environment for a child whose builds are sanitized, and which dies at the first fault. Skips without g++.

    A build that fails sends the product back to Python, so the child must check that it did run natively.
    """
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    runtime = subprocess.check_output(["g++", "-print-file-name=libasan.so"], text=True).strip()
    if not os.path.isabs(runtime):
        pytest.skip("g++ has no libasan")
    return os.environ | {
        "PUZZLEWRIGHT_CXX": _COMPILER,
        "LD_PRELOAD": runtime,  # it must be loaded before anything allocates
        "ASAN_OPTIONS": "detect_leaks=0",  # Python does not free everything at exit
        "UBSAN_OPTIONS": "print_stacktrace=1",
        "PYTHONMALLOC": "malloc",  # so that small buffers which Python lends are guarded too
    }
