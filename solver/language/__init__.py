"""From YAML to a checked rulebook, and the evaluation of its expressions."""
