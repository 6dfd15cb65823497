"""The site as a whole: settings, routes, entry points and operations."""
