"""Who is told what about a game, and in which words. `table.py` lists every kind."""
