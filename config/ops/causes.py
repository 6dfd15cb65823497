"""One line for a failure of the disk or the database: its true cause, and what to do about it."""

import errno
import os
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_RIGHT = (errno.EROFS, errno.EACCES, errno.EPERM)
_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_SQLITE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")


def is_of_the_disk(error: BaseException) -> bool:
    """Whether this error comes of a disk that is full, or that may not be written to."""
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM + _NO_RIGHT
    return _sqlite_code(error).startswith(_SQLITE_DISK)


def is_damage(error: BaseException) -> bool:
    """Whether this is SQLite's word that a database is damaged."""
    return _sqlite_code(error).startswith(_SQLITE_DAMAGE)


def of_disk(error: OSError, place: Path | None = None) -> str:
    """Say why this place can't be used. An error in the middle of a write names no place."""
    where = place or error.filename
    fix = ""
    if error.errno in _NO_ROOM:
        fix = " Make room on its disk." if where else f" Make room, also in {settings.DATA_DIR}."
    elif error.errno in _NO_RIGHT:
        fix = " Run this as the site's own user, on a disk that it may write to."
    return f"Can't write{f' to {where}' if where else ''}: {error.strerror}.{fix}"


def of_database(error: DatabaseError) -> str:
    """Say in one line why the database can't be used, and what to do about it."""
    cause = str(error).partition("\n")[0]
    if is_of_the_disk(error):
        folder = settings.DATA_DIR
        if connection.vendor == "sqlite":
            folder = Path(connection.settings_dict["NAME"]).parent
        return of_folder(folder) or (
            f"Can't use the database ({cause}). "
            f"Check that {folder} has room, and that this user may write to its files."
        )
    if connection.vendor != "sqlite":
        return f"Can't use the database ({cause}). Start it, or correct DATABASE_URL."
    file = connection.settings_dict["NAME"]
    if is_damage(error):
        return f"The database is damaged ({cause}). `doctor` names the backup to restore."
    return f"Can't use the database {file} ({cause})."


def of_folder(folder: Path) -> str | None:
    """Try writing to this folder, and say why if that fails. SQLite's own errors don't."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(256 * 1024))
    except OSError as error:
        return of_disk(error, folder)
    return None


def _sqlite_code(error: BaseException) -> str:
    return getattr(error.__cause__ or error, "sqlite_errorname", "")
