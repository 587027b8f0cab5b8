"""State spaces, and the networkx engine."""
