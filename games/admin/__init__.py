from . import games, messages, people  # noqa: F401 (each registers its pages)
