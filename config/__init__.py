"""The site as a whole: settings, routes, entry points and operations."""

from . import compat

compat.install()
