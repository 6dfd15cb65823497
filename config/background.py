"""Runs a command for a running site: at low priority, and only until its standard input closes."""

import os
import threading

from . import cli


def _end_with_the_site() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    os.nice(5)
    threading.Thread(target=_end_with_the_site, daemon=True).start()
    cli.main()
