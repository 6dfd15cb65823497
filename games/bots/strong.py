"""The strong bot, which is also the stand-in."""

from games.rules.moves import Action, Option
from games.rules.view import SeatView

from . import easy


def choose(view: SeatView) -> Option:
    assert view.decision
    if view.decision.action is Action.REMOVE and view.war:
        # A three leaves anyway, so removing it is a waste.
        staying = [seat for seat in view.war.seats if seat not in view.war.showing(3)]
        if rivals := [seat for seat in staying if view.fights_for(seat) != view.suit]:
            return max(rivals, key=lambda seat: view.scores[view.fights_for(seat)])
    return easy.choose(view)
