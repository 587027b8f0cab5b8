"""The regression runner."""
