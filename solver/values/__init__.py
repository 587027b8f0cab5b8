"""Dice, boards and words: the immutable values that expressions handle."""
