"""Constraint problems: their terms, and the engine that solves them."""
