"""The passes between the core tree and a typed tree. Each returns a new tree."""
