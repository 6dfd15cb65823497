"""The game: its rules, bots, stored tables and pages."""
