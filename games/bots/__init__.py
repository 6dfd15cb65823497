"""Bots. Each is a function from one seat's view to its choice, and can see nothing else."""
