"""Views of a running game's table, and the pages around it."""
