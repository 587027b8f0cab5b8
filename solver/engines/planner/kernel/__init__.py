"""The planner's loops in C++, built once for all puzzles. `kernel.py` loads them, and `packing.py` feeds them."""
