"""From the core tree to a `Task`, by evaluating each move on a state whose parts are unknown."""
