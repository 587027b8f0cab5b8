"""The published page: its markup, style and scripts."""
