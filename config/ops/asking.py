"""Asking the host a question in the terminal."""

import getpass
import sys

from django.core.management import CommandError


def ask(question: str, *, is_secret: bool = False) -> str:
    """Read one line. Ctrl-C and the end of the input both stop the command."""
    try:
        if is_secret and sys.stdin.isatty():
            return getpass.getpass(f"{question} ")
        return input(f"{question} ").removesuffix("\r")
    except (EOFError, KeyboardInterrupt):
        print()
        raise CommandError("There was no answer, so nothing was changed.") from None
