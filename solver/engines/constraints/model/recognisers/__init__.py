"""Recognising the operations that propagate well. A function here gives None for what it does not recognise."""
