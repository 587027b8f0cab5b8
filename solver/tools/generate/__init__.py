"""Making levels from a file's `generate` section."""
