"""The Python interface. `solver/__init__.py` names its public parts."""
