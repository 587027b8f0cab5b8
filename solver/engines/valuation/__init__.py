"""The values of states, for the queries `chance`, `expected` and `best`, in Python."""
