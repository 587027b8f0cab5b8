"""Word lists, patterns, and the pieces of crossword games."""
