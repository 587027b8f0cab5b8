"""Solving constraints as a person would: by steps that each follow from a few rules and known values."""
