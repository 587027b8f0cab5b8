"""What there is to see in a state or a solution, as plain data."""
