"""The built-in rulebooks, shipped as `solver.rules`."""
