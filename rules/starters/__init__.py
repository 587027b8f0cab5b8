"""Example data for `puzzle new`: one small puzzle for each rulebook that needs some."""
