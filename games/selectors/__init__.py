"""Selectors read from the database, and leave the wording to presenters and notices."""
