from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.prepared import prepared
from games.models import Game, Message, Notebook, Seat
from games.rules.moves import Action
from games.rules.view import SeatView

RECENT = 40
WHOLE = 5000


class Said(NamedTuple):
    pk: int
    author: int | None
    name: str
    text: str
    said_at: datetime


class Evidence(NamedTuple):
    """What a seat has shown in public, counted by the suit of the card concerned."""

    played: Counter[str]
    crowned: Counter[str]
    removed: Counter[str]
    added: Counter[str]


def chat(game: Game, seats: Sequence[Seat], *, whole: bool = False) -> list[Said]:
    """The newest first, without what an admin has hidden."""
    names = {seat.user_id: str(seat) for seat in seats if seat.user_id}
    rows = _all_said(game.pk)[:WHOLE] if whole else _lately(game.pk)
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


def heard_by(reader: Seat | None, messages: Sequence[Said]) -> list[Said]:
    return [said for said in messages if not (reader and said.author in reader.muted_people)]


def notebook_of(seat: Seat) -> Notebook:
    return Notebook.objects.filter(seat=seat).first() or Notebook(seat=seat)


def guess_score(seat: Seat, view: SeatView) -> tuple[int, int]:
    """Right guesses and all guesses, once the teams are known."""
    assert view.teams
    guesses = notebook_of(seat).guesses
    return sum(view.teams[int(number)] == suit for number, suit in guesses.items()), len(guesses)


def evidence(view: SeatView) -> list[Evidence]:
    shown = [Evidence(Counter(), Counter(), Counter(), Counter()) for _seat in view.hand_sizes]
    tricks = [(trick.plays, trick.choices) for trick in view.tricks]
    for plays, choices in [*tricks, (view.plays, view.choices if view.plays else ())]:
        suits = {seat: card.suit for seat, card in plays}
        for seat, suit in suits.items():
            shown[seat].played[suit] += 1
        for seat, action, target in choices:
            assert isinstance(target, int)
            _played, crowned, removed, added = shown[seat]
            tally = {Action.CROWN: crowned, Action.REMOVE: removed, Action.ADD: added}[action]
            tally[suits[target]] += 1
    return shown
