"""Playing a puzzle in the terminal."""
