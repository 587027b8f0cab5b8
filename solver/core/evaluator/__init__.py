"""The Python evaluator, which defines what the language means."""
