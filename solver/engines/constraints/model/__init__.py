"""From `variables` and `constraints` to small conditions that propagate."""
