"""Keeps secret links, passwords and hands out of the log."""

import logging
import re

_SECRETS = re.compile(
    r"""
    (?<=/p/)[^/\s]+                     # personal links
    | (?<=/join/)[^/\s]+ | (?<=/seat/)[^/\s]+ | (?<=/unsubscribe/)[^/\s]+
    | (?<=/confirm/)[^/\s]+ | (?<=/confirm-email/)[^/\s]+ | (?<=/key/)[^/\s]+
    | (?<=/first-admin/)[^/\s]+
    | (?<=key=)[\w-]+                   # spectator and share links
    | (?<=://)[^/\s@]+(?=@)             # passwords in addresses
    | (?<=Failing\ row\ contains\ ).*   # PostgreSQL quotes the row, which may be a hand
    """,
    re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    """Blanks out secrets. It works on the finished line, so tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("…", super().format(record))
