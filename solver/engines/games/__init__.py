"""Best play in games of two players, in Python."""
