"""What answers a query: searches of state graphs, games, constraint problems and word plays."""
