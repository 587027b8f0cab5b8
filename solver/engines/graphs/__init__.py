"""State spaces, and the two engines that search them in Python."""
