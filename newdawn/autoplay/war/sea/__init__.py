"""Ships: the navy, transports, and the shores that they reach."""
