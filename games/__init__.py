"""The game: its rules, bots, stored tables and pages."""

from config import compat

compat.install()
