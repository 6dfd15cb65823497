"""The awards of a finished game."""
