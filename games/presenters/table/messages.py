"""A table's messages, with the names of their writers."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game, Seat
from games.selectors.chat import RECENT, StoredMessage, latest_messages
from games.selectors.roster import Roster


class ChatMessage(NamedTuple):
    pk: int
    author: int | None
    name: str
    text: str
    said_at: datetime
    seat: int | None  # while its writer has one


def chat_messages(
    game: Game,
    seats: Sequence[Seat],
    roster: Roster,
    reader: Seat | None = None,
) -> list[ChatMessage]:
    """The recent messages, newest first, less those of people whom the reader has muted."""
    muted = reader.muted_people if reader else []
    return with_names(latest_messages(game, RECENT, muted), seats, roster)


def with_names(
    messages: Iterable[StoredMessage], seats: Sequence[Seat], roster: Roster
) -> list[ChatMessage]:
    names = {handover.former: handover.former_name for handover in roster.handovers}
    names |= {seat.user_id: str(seat) for seat in seats}
    names.pop(None, None)
    numbers: dict[int | None, int] = {seat.user_id: seat.number for seat in seats if seat.user_id}
    former = _("a former player")
    return [
        ChatMessage(pk, author, names.get(author) or former, text, said_at, numbers.get(author))
        for pk, author, text, said_at in messages
    ]
