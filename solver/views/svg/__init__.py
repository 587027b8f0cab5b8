"""Scenes and answers as SVG."""
