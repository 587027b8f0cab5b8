"""Word games: lexicons and patterns, finding plays, and game records."""
