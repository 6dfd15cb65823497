"""My own trail: who saw through me, and the move that gave me away."""

from django.utils.translation import gettext as _

from games import words
from games.deduction.tells import tells_in
from games.presenters.table.evidence import in_words
from games.presenters.visit import Visit
from games.selectors.analysis import tricks_played_for
from games.selectors.notebook import strangers_to

_MOST_NAMED = 4


def my_trail(visit: Visit) -> str:
    """Empty until the unmasking, and where there was nothing to guess."""
    view = visit.view
    if not (view.teams and strangers_to(view)):
        return ""
    verdict = visit.roster.verdict
    names = [visit.names[one.seat] for one in verdict.scores if view.seat in one.saw_through]
    if not names and verdict.scores and verdict.is_whole:
        return _("Nobody saw through you.")
    return " ".join(filter(None, [_who_saw(names), _most_telling_move(visit)]))


def _who_saw(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return _("%(n)d players saw through you.") % {"n": len(names)}
    return _("%(names)s saw through you.") % {"names": words.listed(names)} if names else ""


def _most_telling_move(visit: Visit) -> str:
    view = visit.view
    not_mine = tricks_played_for(visit.own_seat)
    mine = [
        tell
        for tell in tells_in(view)
        if (tell.seat, tell.suit) == (view.seat, view.suit)
        and tell.weight > 0
        and tell.trick not in not_mine
    ]
    if not mine:
        return _("No move of your own gave much away.")
    telling = in_words([max(mine, key=lambda tell: tell.weight)])
    return _("Your most telling move: %(move)s") % {"move": telling}
