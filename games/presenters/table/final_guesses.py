"""When to ask a player for their final guesses.

Last cards play themselves, so a game can end in the very request that makes somebody's last choice.
The question has to come before that choice, or before a plan that would make it.
"""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum, auto

from games.bots.plans import Intent
from games.rules.view import SeatView
from games.selectors.notebook import strangers_to


class LastCall(StrEnum):
    LAST_CARDS = auto()
    PLANNED_OUT = auto()


def last_call(view: SeatView, intent: Intent, marked: Collection[int]) -> LastCall | None:
    """Why it is time to ask, if it is. `marked` are the seats that they have guessed at."""
    strangers = strangers_to(view)
    if view.teams or not strangers:
        return None
    hand = Counter(view.hand)
    # Of two different cards, one is single: playing that leaves nothing to choose between.
    if len(hand) == 2 and min(hand.values()) == 1:
        return LastCall.LAST_CARDS
    if strangers <= set(marked):
        return None
    if len(hand) < 2:
        return LastCall.LAST_CARDS
    unplanned = hand - Counter(planned.card for planned in intent.cards)
    # Whoever is called only when it matters may not be called again once half the game is played.
    may_play_out = intent.only_when_it_matters and len(view.hand) <= view.table.tricks // 2
    return LastCall.PLANNED_OUT if len(unplanned) < 2 or may_play_out else None
