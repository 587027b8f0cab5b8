"""Exporting a rulebook as one C++ file that an online judge accepts."""
