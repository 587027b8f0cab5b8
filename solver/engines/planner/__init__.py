"""Speeding up a hard search with what can be derived from its rules. `planner` is the way in."""
