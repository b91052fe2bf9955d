"""A real forum on this machine, and a game to play on it."""
