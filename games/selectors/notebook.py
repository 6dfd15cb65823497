"""A seat's private notes, and the public evidence that it guesses from."""

from collections import Counter
from typing import NamedTuple

from games.models import Notebook, Seat
from games.rules.moves import Action
from games.rules.view import SeatView


class Evidence(NamedTuple):
    """What a seat has shown in public, counted by the suit of the card concerned."""

    played: Counter[str]
    crowned: Counter[str]
    removed: Counter[str]
    added: Counter[str]


def notebook_of(seat: Seat) -> Notebook:
    return Notebook.objects.filter(seat=seat).first() or Notebook(seat=seat)


def evidence(view: SeatView) -> list[Evidence]:
    """What each seat has shown so far, by seat number."""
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
