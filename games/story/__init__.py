"""What is worth telling of a finished game, as data. Standard library only."""
