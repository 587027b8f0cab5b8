"""Finding every legal play in a position."""
