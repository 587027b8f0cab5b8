"""The core tree, the table of operations, the passes over the tree, and the Python evaluator."""
