"""What has been said at a table."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.models import Game, Message

RECENT = 40


class StoredMessage(NamedTuple):
    pk: int
    author: int | None
    text: str
    said_at: datetime


def latest_messages(
    game: Game, limit: int, muted: Collection[int], skip: int = 0
) -> list[StoredMessage]:
    """Return the latest readable messages, newest first, after skipping `skip` of them."""
    rows = readable_messages(game, muted).values_list(*StoredMessage._fields)
    return list(map(StoredMessage._make, rows[skip : skip + limit]))


def readable_messages(game: Game, muted: Collection[int]) -> QuerySet[Message]:
    """The chat's messages, newest first, except hidden ones and those by `muted` people."""
    messages = Message.objects.filter(game=game.pk, hidden=False).order_by("-pk")
    return messages.exclude(author__in=muted) if muted else messages


def muted_by(user: User) -> list[int]:
    """The ids of the people whom this person has muted, at whichever table."""
    lists = user.seats.exclude(muted_people=[]).values_list("muted_people", flat=True)
    return sorted({pk for muted in lists for pk in muted})
