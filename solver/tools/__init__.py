"""The larger jobs behind the commands."""
