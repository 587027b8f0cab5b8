"""Scenes and answers as text for a terminal."""
