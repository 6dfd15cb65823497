"""Notices tell people about their games and groups. `kinds.py` lists every kind."""
