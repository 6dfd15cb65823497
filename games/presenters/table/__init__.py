"""Presenters for the table of a running game, and the pages around it."""
