"""The thread that sees to the daily backup, in every web process and worker.

It is no Celery task, so that it needs no broker, and so that each machine looks after its own
DATA_DIR. The backup is made by a process of its own, which takes no time or memory from this one.
"""

import logging
import os
import subprocess
import threading
import time
from contextlib import closing
from typing import NoReturn

from django.conf import settings
from django.db import connection

from . import backup_folder, programs

logger = logging.getLogger(__name__)

_LOOKS_BETWEEN_TRIES = 10


def start() -> None:
    threading.Thread(target=_keep_looking, name="backups", daemon=True).start()


def look() -> bool:
    """Make today's backup if it is due, and clear old copies. Return whether all went well."""
    with closing(connection):
        is_due = backup_folder.is_due()
    if is_due and (cause := _back_up()):
        logger.error("The daily backup failed. %s", cause)
        backup_folder.note_failure(cause)
        return False
    backup_folder.clear_kept()
    return True


def _keep_looking() -> NoReturn:
    while True:
        went_well = True
        try:
            went_well = look()
        except Exception as error:  # or no backup would ever be made again
            logger.warning("The backups are left until the next look: %s", error)
        time.sleep(settings.BACKUP_LOOK_SECONDS * (1 if went_well else _LOOKS_BETWEEN_TRIES))


def _back_up() -> str | None:
    """Run `backup --daily`, and give the cause if it fails."""
    command, variables = programs.module("config.background", "backup", "--daily")
    # It ends when this pipe closes, which is at the latest when this process does.
    theirs, ours = os.pipe()
    with open(theirs, "rb") as lifeline, open(ours, "wb"):
        done = subprocess.run(
            command, env=variables, stdin=lifeline, capture_output=True, text=True
        )
    if not done.returncode:
        return None
    last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
    return last_line or f"It was ended with the status {done.returncode}."
