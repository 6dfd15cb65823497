"""A person's games, figures and data."""
