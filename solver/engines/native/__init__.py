"""The fast engine: typed rules printed as C++, compiled, and run in this process."""
