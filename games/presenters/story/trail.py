"""My own trail: who saw through me, and the move that gave me away."""

from bisect import bisect_left

from django.utils.translation import gettext as _

from games import words
from games.deduction.tells import tells_in
from games.presenters.table.evidence import in_words
from games.presenters.visit import Visit
from games.selectors.log import trick_starts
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
    # Whoever has taken a seat over answers only for the tricks that began after that.
    since = visit.own_seat.since_move
    first_trick = bisect_left(trick_starts(visit.game), since) if since else 0
    mine = [
        tell
        for tell in tells_in(view)
        if (tell.seat, tell.suit) == (view.seat, view.suit)
        and tell.weight > 0
        and tell.trick >= first_trick
    ]
    if not mine:
        return _("No one move gave your suit away.")
    telling = in_words([max(mine, key=lambda tell: tell.weight)])
    return _("Your most telling move: %(move)s") % {"move": telling}
