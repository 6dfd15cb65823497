"""The notice that a channel is given to send, and the failures that it can raise."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple


class Tile(NamedTuple):
    """Something that a mail draws as a small card, with no image."""

    face: str
    caption: str = ""
    is_red: bool = False
    is_marked: bool = False


class TileRow(NamedTuple):
    title: str
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class Notice:
    """A message in plain text, which each channel escapes for its own markup."""

    subject: str
    lines: tuple[str, ...] = ()
    url: str = ""
    button: str = ""
    # Background that only mail has room for.
    recap: tuple[str, ...] = ()
    # Notices with the same thread are grouped in mail, and replace each other on a device.
    thread: str = ""
    lasts: timedelta = timedelta(days=3)
    badge: int | None = None
    unsubscribe_url: str = ""
    # Stays the same if a crash sends the notice twice, so a mail program can drop the repeat.
    identity: str = ""
    by_mail_only: bool = False
    # These too are for mail alone.
    rows: tuple[TileRow, ...] = ()
    chat: tuple[str, ...] = ()


class Failure(Exception):
    """A send that failed. Admins and the recipient see the text, so it holds no secret address."""


class TryLater(Failure):
    """A failure that may pass."""

    def __init__(self, reason: str, wait: timedelta | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class PutOff(TryLater):
    """A passing failure of this mailbox alone, as when it is full."""


class Refusal(TryLater):
    """The service said no, and gave no clear evidence against the destination."""


class TurnedAway(Refusal):
    """A refusal that is blamed on the site, until the service takes other people's notices."""


class Undeliverable(Failure):
    """This notice will never get through, though others may."""


class DeadEnd(Undeliverable):
    """Nothing will get through to this destination any more."""
