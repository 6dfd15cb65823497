"""People, signing in, and getting notices to them. It knows nothing of the game."""
