"""Parsing and checking expressions, and turning them into core trees."""
