from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.prepared import prepared
from games.models import Game, Message, Seat

from .roster import Roster

RECENT = 40
WHOLE = 5000


class Said(NamedTuple):
    pk: int
    author: int | None
    name: str
    text: str
    said_at: datetime


def chat(
    game: Game,
    seats: Sequence[Seat],
    roster: Roster,
    reader: Seat | None = None,
    *,
    whole: bool = False,
) -> list[Said]:
    """The newest first, without what an admin has hidden or the reader has muted."""
    names = {h.former: h.former_name for h in roster.handovers if h.former}
    names |= {seat.user_id: str(seat) for seat in seats if seat.user_id}
    muted = reader.muted_people if reader else []
    rows = (
        _all_said(game.pk).exclude(author__in=muted)[: WHOLE if whole else RECENT]
        if whole or muted
        else _lately(game.pk)
    )
    return [
        Said(pk, author, names.get(author) or _("a former player"), text, said_at)
        for pk, author, text, said_at in rows
    ]


def _all_said(game: int) -> QuerySet[Message, Any]:
    messages = Message.objects.filter(game=game, hidden=False).order_by("-pk")
    return messages.values_list("pk", "author", "text", "said_at")


@prepared
def _lately(game: int) -> QuerySet[Message, Any]:
    return _all_said(game)[:RECENT]
