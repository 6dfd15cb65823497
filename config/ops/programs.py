"""Starting one of this package's modules as a program."""

import os
import sys

from django.conf import settings


def module(name: str, *arguments: object) -> tuple[list[str], dict[str, str]]:
    """Give the command and the environment that run a module in a Python of its own."""
    # -P and the explicit path keep a `config` in the current folder from being imported.
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    variables = {
        "MALLOC_ARENA_MAX": "2",
        "OPENBLAS_NUM_THREADS": "1",
        **os.environ,
        "PYTHONPATH": os.pathsep.join(paths),
    }
    return [sys.executable, "-P", "-m", name, *map(str, arguments)], variables
