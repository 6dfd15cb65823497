"""A group, its link and its seasons."""
