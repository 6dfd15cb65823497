"""What one game's row in a list says about it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.models import Game, Seat
from games.presenters.game import Points, PublicGame, public_game
from games.presenters.story.headline import headline_of
from games.selectors.listed import ListedGame, score_so_far
from games.selectors.state import state_of
from games.story.plot import plot_of

MOST_NAMES = 3


class GameRow(NamedTuple):
    game: PublicGame
    summary: str  # how it stands, or how it went
    score: tuple[Points, ...] = ()
    progress: str = ""  # the trick, or a lobby's free seats
    outcome: str = ""  # for the reader, with their partners
    was_won: bool = False


def open_row(listed: ListedGame) -> GameRow:
    """A lobby or a running game, by public facts alone, since lists are read over shoulders."""
    game, seats = listed
    shown = public_game(game)
    if not game.is_dealt:
        places = words.room_at(game.size, len(seats), grows=game.grows)
        return GameRow(shown, _closing(game) or shown.status_name, progress=places)
    tricks, scores = score_so_far(game)
    return GameRow(
        game=shown,
        summary=_closing(game) or _waiting_for(game, seats) or shown.status_name,
        score=tuple(Points(suit, total, is_mine=False) for suit, total in scores.items()),
        progress=_trick(game, tricks),
    )


def past_row(listed: ListedGame, number: int | None) -> GameRow:
    """A finished or cancelled game, for a reader who had the seat with this number, or none."""
    game, seats = listed
    shown = public_game(game)
    reader = None if number is None else seats[number]
    team = reader.hand.team if reader else ""
    partners = [seat for seat in seats if seat.hand.team == team and seat != reader]
    state = state_of(game, seats)
    scores = state.scores
    ranked = sorted(scores, key=lambda suit: (suit != game.winner, -scores[suit]))
    return GameRow(
        game=shown,
        summary=headline_of(plot_of(state), state, seats)
        if game.is_finished
        else shown.status_name,
        score=tuple(Points(suit, scores[suit], suit == team) for suit in ranked),
        outcome=_outcome(game, team, _few_names(partners)) if team else "",
        was_won=game.is_finished and team == game.winner,
    )


def _trick(game: Game, decided: int) -> str:
    if decided == game.table.tricks:
        return words.war_name(None)
    return _("Trick %(n)s/%(all)s") % {"n": decided + 1, "all": game.table.tricks}


def _closing(game: Game) -> str:
    if not game.closes_at:
        return ""
    return _("Closes %(time)s") % {"time": words.local_time(game.closes_at)}


def _waiting_for(game: Game, seats: Sequence[Seat]) -> str:
    if game.is_paused or game.is_waiting:
        return ""
    called = [seat for seat in seats if seat.is_called]
    awaited = called or [seat for seat in seats if hasattr(seat, "prompt")]
    return _("Waiting for %(names)s") % {"names": _few_names(awaited)} if awaited else ""


def _outcome(game: Game, team: str, partners: str) -> str:
    if not game.is_finished:
        return partners and _("With %(names)s") % {"names": partners}
    if team == game.winner:
        return _("You won with %(names)s") % {"names": partners} if partners else _("You won")
    return _("You lost with %(names)s") % {"names": partners} if partners else _("You lost")


def _few_names(seats: Sequence[Seat]) -> str:
    """People before bots, and at a large table only the first of them."""
    names = [str(seat) for seat in sorted(seats, key=lambda seat: bool(seat.bot))]
    return words.listed(names, MOST_NAMES)
