"""A summary of the table for notices. It is made from a spectator's view, so it holds no secret."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from accounts.delivery.notice import Tile, TileRow
from games import words
from games.rules.trick import contenders
from games.rules.view import SeatView

_RED_SUITS = "HD"


def in_rows(view: SeatView, names: Sequence[str]) -> tuple[TileRow, ...]:
    """The cards that are down, with those that fight for the trick marked, and then the score."""
    points = (
        Tile(f"{words.suit_sign(suit)} {total}", is_red=suit in _RED_SUITS)
        for suit, total in view.scores.items()
    )
    score = TileRow(_("Score"), tuple(points))
    if not view.plays:
        return (score,)
    fighting = view.war.seats if view.war else [play.seat for play in contenders(view.plays)]
    cards = tuple(
        Tile(
            words.card_sign(card),
            caption=names[seat],
            is_red=card.suit in _RED_SUITS,
            is_marked=seat in fighting,
        )
        for seat, card in view.plays
    )
    return TileRow(_heading(view), cards), score


def in_a_line(view: SeatView) -> Iterator[str]:
    """The cards that are down, or in a war those that are in it, and then the score."""
    plays = [play for play in view.plays if not view.war or play.seat in view.war.seats]
    if plays:
        yield f"{_heading(view)}: {' '.join(words.card_sign(play.card) for play in plays)}."
    points = " ".join(f"{words.suit_sign(suit)}{total}" for suit, total in view.scores.items())
    yield _("Score: %(points)s.") % {"points": points}


def _heading(view: SeatView) -> str:
    trick = _("Trick %(n)s/%(all)s") % {"n": len(view.tricks) + 1, "all": view.table.tricks}
    return f"{trick} · {words.war_name(view.war.rank)}" if view.war else trick
