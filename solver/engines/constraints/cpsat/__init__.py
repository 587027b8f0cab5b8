"""The `cpsat` engine: terms lowered to a model for the CP-SAT solver of OR-Tools."""
