"""Views of a finished game: its story, highlights, replay and review."""
