"""What has been said at a table."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from games.models import Game, Message

RECENT = 40
WHOLE = 5000


class StoredMessage(NamedTuple):
    pk: int
    author: int | None
    text: str
    said_at: datetime


def latest_messages(game: Game, limit: int, muted: Collection[int] = ()) -> list[StoredMessage]:
    """The newest first, without what an admin has hidden or a `muted` person has written."""
    messages = Message.objects.filter(game=game.pk, hidden=False).order_by("-pk")
    if muted:
        messages = messages.exclude(author__in=muted)
    return list(map(StoredMessage._make, messages.values_list(*StoredMessage._fields)[:limit]))
