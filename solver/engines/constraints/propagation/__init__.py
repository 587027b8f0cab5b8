"""The constraint engine: propagation and search, as python-constraint classes too."""
