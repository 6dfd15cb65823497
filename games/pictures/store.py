"""Pictures as cached PNG bytes. Drawing is rate-limited, since anybody can ask for a picture."""

import time
from collections import deque
from functools import lru_cache
from threading import Lock

from .contents import Picture

PICTURES_REMEMBERED = 32
DRAWINGS_A_MINUTE = 30  # in each process
_SECONDS_TO_WAIT = 1

_lock = Lock()
_drawn_at: deque[float] = deque(maxlen=DRAWINGS_A_MINUTE)


class Busy(Exception):
    """Raised when a picture can't be drawn now, because too many others are being asked for."""


def png_of(contents: Picture) -> bytes:
    # One at a time: the other threads are left to the players, and the fonts are shared.
    if not _lock.acquire(timeout=_SECONDS_TO_WAIT):
        raise Busy
    try:
        return _png_of(contents)
    finally:
        _lock.release()


@lru_cache(PICTURES_REMEMBERED)
def _png_of(contents: Picture) -> bytes:
    # Imported here, so that a process that draws nothing never loads Pillow.
    from .layout import draw

    now = time.monotonic()
    if len(_drawn_at) == DRAWINGS_A_MINUTE and now - _drawn_at[0] < 60:
        raise Busy
    _drawn_at.append(now)
    return draw(contents)
