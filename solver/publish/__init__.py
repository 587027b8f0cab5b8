"""Puzzles as one web page that plays them. `page.py` is the way in."""
