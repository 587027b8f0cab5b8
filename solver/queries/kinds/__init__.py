"""A module for each kind of query, under its name. Its `fields(question)` gives the fields of the answer."""
