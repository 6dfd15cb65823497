"""The backups that the site makes of itself, in DATA_DIR/backups.

`daily/` has the last seven. `kept/` has what was set apart before an upgrade, a restore or a new
start, and there only age removes anything. Every name begins with its time in UTC.
"""

import logging
import shutil
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from config import scratch_files

from . import backup, causes, database, locks
from .keys import Keys

logger = logging.getLogger(__name__)

# What a daily backup must leave free for the players' moves.
SPARE_BYTES = 50_000_000

_STAMP = "%Y-%m-%d-%H%M%S"
_STAMPED = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]-[0-2][0-9][0-5][0-9][0-5][0-9]-*"


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def made_at(path: Path) -> datetime:
    stamp = "-".join(path.name.split("-")[:4])
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)


def daily() -> list[Path]:
    """The daily backups, the newest first."""
    return _newest_first(folder().glob(f"daily/{_STAMPED}.zip"))


def latest() -> Path | None:
    """The newest backup that this release can restore.

    What a restore or a new start has set apart is left out, since the host chose to be rid of it.
    """
    backups = _newest_first([*daily(), *folder().glob(f"kept/{_STAMPED}before-upgrade.zip")])
    return next(filter(backup.is_for_this_release, backups), None)


def failure() -> str | None:
    """Why the daily backup was not made, if the last try failed."""
    try:
        return (folder() / "failure.txt").read_text() or "There was no room to store the cause."
    except FileNotFoundError:
        return None
    except OSError as error:
        return causes.of_disk(error, folder())


def note_failure(cause: str) -> None:
    with suppress(OSError):
        (_made(folder()) / "failure.txt").write_text(cause)


def locked() -> AbstractContextManager[None]:
    """Keep other processes from making a daily backup meanwhile."""
    return locks.folder(_made(folder()))


def is_due() -> bool:
    """Whether today's backup is still to be made. A site that nobody has used needs none."""
    return not _todays() and (bool(daily()) or database.has_people())


def make_daily() -> Path:
    """Make today's backup unless there is one, and then remove those that are too old."""
    with locked():
        if not (path := _todays()):
            _check_room()
            path = _new_path("daily", "daily.zip")
            backup.write(path)
        (folder() / "failure.txt").unlink(missing_ok=True)
        earlier = [other for other in daily() if other != path]
        for other in earlier[settings.DAILY_BACKUPS - 1 :]:
            other.unlink()
    return path


def clear_kept() -> None:
    """Remove what has been kept apart for long enough, once a later daily backup exists."""
    scratch_files.clear_abandoned(folder() / "kept")
    if not (backups := daily()):
        return
    limit = min(made_at(backups[0]), timezone.now() - timedelta(days=settings.KEPT_COPY_DAYS))
    for path in folder().glob(f"kept/{_STAMPED}"):
        if made_at(path) < limit:
            with suppress(FileNotFoundError):  # another process was first
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def keep_copy(reason: str, *, check: bool = True, its_keys: Keys | None = None) -> Path:
    """Back the site up apart from the daily backups, for a reason such as "before-upgrade"."""
    earlier = _newest_first(folder().glob(f"kept/{_STAMPED}{reason}.zip"))
    path = _new_path("kept", f"{reason}.zip")
    backup.write(path, check=check, its_keys=its_keys)
    # A start that fails again and again must not fill the disk with copies of the same data.
    for twin in earlier[:1]:
        if made_at(path) - made_at(twin) < timedelta(7) and backup.have_same_contents(twin, path):
            path.unlink()
            path = twin
    logger.info("The site as it was is kept in %s", path)
    return path


def keep_files(reason: str, files: Iterable[Path]) -> None:
    """Move those of these files that exist into a new folder among the kept copies."""
    if found := [file for file in files if file.exists()]:
        place = _made(_new_path("kept", reason))
        for file in found:
            shutil.move(file, place)
        logger.info("%s has been moved to %s", ", ".join(file.name for file in found), place)


def _todays() -> Path | None:
    today = timezone.now().date()
    return next((path for path in daily() if made_at(path).date() == today), None)


def _check_room() -> None:
    # The check takes as much room as the database, and the zip file far less.
    needed = database.size() * 3 // 2 + SPARE_BYTES
    if (free := shutil.disk_usage(folder()).free) < needed:
        raise CommandError(
            f"A backup needs {needed // 10**6:,} MB free in {folder()}, which has "
            f"{free // 10**6:,}. Make room on its disk."
        )


def _new_path(kind: str, ending: str) -> Path:
    parent = _made(_made(folder()) / kind)
    moment = timezone.now()
    while (path := parent / f"{moment:{_STAMP}}-{ending}").exists():
        moment += timedelta(seconds=1)
    return path


def _made(path: Path) -> Path:
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=made_at, reverse=True)
