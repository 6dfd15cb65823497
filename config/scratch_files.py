"""Folders for work in progress. They hold the site's secrets, so none may outlive its process."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "secret-partners-unfinished-"


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """A private folder in `parent`, which is locked for as long as its process lives."""
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as name:
        own = Path(name)
        with (own / "new-lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            # Only now does it get the name that others look for, so they never find it free.
            (own / "new-lock").rename(own / "lock")
            yield own


def clear_abandoned(parent: Path) -> None:
    """Remove the folders that killed processes have left in `parent`."""
    for path in parent.glob(f"{_PREFIX}*/lock"):
        # It may be in use, or another user's.
        with suppress(OSError), path.open("r+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(path.parent)


@contextmanager
def private_file(path: Path) -> Iterator[Path]:
    """Give a draft that only its owner can read, and put it in place once it is whole."""
    with folder(path.parent) as own:
        draft = own / "draft"
        draft.touch(0o600)
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
