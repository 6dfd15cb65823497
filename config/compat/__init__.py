"""Keeps the Python names of earlier releases importable. The project's own code uses none of them.

`moves.py` says where each name went, and `importer.py` answers for it at its old path. Where the
behaviour moved too, the name leads to a thin adapter in one of the other files.
"""

from .importer import install

__all__ = ["install"]
