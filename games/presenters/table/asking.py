"""The choice of how much I am asked."""

from dataclasses import dataclass
from typing import NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lengths import Estimate, estimate
from games.models import Asking, Game
from games.presenters.visit import Visit
from games.selectors.state import asking_key, asking_of

_WHAT_HAPPENS = {
    Asking.EVERYTHING: gettext_noop("You are told of each turn, and when a war needs your roll."),
    Asking.WHEN_IT_MATTERS: gettext_noop(
        "Your dice are rolled, obvious choices are made, and cards that can’t help are thrown. "
        "You are called for the rest."
    ),
    Asking.NOTHING: gettext_noop(
        "A stand-in plays the rest of this game, and everybody sees that. "
        "You can always take your seat back."
    ),
}


class AskingOption(NamedTuple):
    value: str
    label: str
    what_happens: str
    is_chosen: bool


@dataclass(frozen=True)
class AskingPage:
    key: str
    options: list[AskingOption]
    away_form: forms.Form | None  # an absence does not hold in practice


class Offer(NamedTuple):
    """What the table gains if all are called only when it matters."""

    key: str
    length: Estimate


def asking_page(visit: Visit, away_form: forms.Form) -> AskingPage:
    seat = visit.own_seat
    options = [
        AskingOption(value, str(value.label), _(text), value == asking_of(seat))
        for value, text in _WHAT_HAPPENS.items()
    ]
    is_among_friends = visit.game.kind == Game.Kind.FRIENDS
    return AskingPage(asking_key(seat), options, away_form if is_among_friends else None)


def offer(visit: Visit) -> Offer:
    game = visit.game
    people = game.size - len(visit.public.bots)
    return Offer(asking_key(visit.own_seat), estimate(game.terms, people))
