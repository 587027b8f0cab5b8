"""What a rulebook and its data mean: a state space, a constraint model or a word position."""
