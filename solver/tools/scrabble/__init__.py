"""The files that Scrabble programs exchange: CGP positions and GCG games."""
