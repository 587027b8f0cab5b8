"""Puzzles as one web page that plays them. `packs.py` is the way in."""
