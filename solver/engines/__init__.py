"""Searches over models, in plain Python."""
