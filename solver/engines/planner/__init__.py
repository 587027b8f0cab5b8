"""What a specialist knows of a hard search, derived from its rules. `planner` is the way in."""
