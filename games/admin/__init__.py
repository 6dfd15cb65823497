from . import games, groups, messages, people  # noqa: F401 (each registers its pages)
