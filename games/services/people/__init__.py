"""Changes that reach all of a person's games: being away, a new name, or an account's end."""
