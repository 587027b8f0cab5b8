"""The `cpsat` engine: terms encoded as a model for the CP-SAT solver of OR-Tools."""
