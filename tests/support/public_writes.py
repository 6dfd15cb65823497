"""Telling a write that a table's open pages must hear of from one that they must not."""

import re

# Whatever else the games store is public, so a new table or column is published until listed here.
_PRIVATE_TABLES = {
    *("plan", "notebook", "report", "heartbeat", "analysis"),
    # These belong to no one game.
    *("group", "member", "handover", "season", "credit", "link"),
}
_PRIVATE_COLUMNS = {
    # Only the seat's own pages show these. None is cached.
    "seat": {"muted", "muted_people", "seen_moves", "seen_message", "misses"},
    # When the awaited player is next reminded.
    "prompt": {"warn_at", "remind_at"},
}

_WRITE = re.compile(r'\s*(?P<verb>INSERT|UPDATE|DELETE)[A-Z ]* "?games_(?P<table>\w+)', re.I)
_ASSIGNED_COLUMN = re.compile(r'(\w+)"? =')


def is_public_write(sql: str) -> bool:
    write = _WRITE.match(sql)
    if not write or write["table"] in _PRIVATE_TABLES:
        return False
    if write["verb"] != "UPDATE":
        return True
    columns = set(_ASSIGNED_COLUMN.findall(sql.partition(" WHERE ")[0]))
    return not (columns and columns <= _PRIVATE_COLUMNS.get(write["table"], set()))
