"""Who is looking at a table, and what they may see of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.common.errors import Gone, SignInFirst
from games.models import Game, Seat
from games.rules.view import SeatView
from games.selectors.moment import Moment, moment_of
from games.selectors.roster import Roster
from games.selectors.state import seat_at, seats_of


@dataclass
class Visit:
    """A view's own workings. Templates get `context()`, which has no secret but the visitor's."""

    game: Game
    moment: Moment
    seat: Seat | None
    key: str = ""

    @cached_property
    def view(self) -> SeatView:
        return self.moment.view_for(self.seat)

    @cached_property
    def seats(self) -> list[Seat]:
        return seats_of(self.game)

    @property
    def names(self) -> Sequence[str]:
        return self.roster.names

    @property
    def roster(self) -> Roster:
        return self.moment.roster

    @property
    def is_host(self) -> bool:
        return bool(self.seat and self.seat.user_id == self.game.host_id)

    def context(self) -> dict[str, object]:
        return {
            "game": PublicGame(self.game),
            "seated": bool(self.seat),
            "contribution": self.seat.contribution
            if self.seat and not self.seat.since_move
            else "",
            "is_host": self.is_host,
            "here": self.game.get_absolute_url(),
            "key": f"?key={self.key}" if self.key else "",
        }


class PublicGame:
    """The parts of a game that anyone at its table may see."""

    FIELDS = frozenset(
        {"code", "title", "kind", "size", "table", "pace", "get_pace_display", "commitment"}
        | {"in_lobby", "is_running", "is_finished", "is_open", "get_status_display", "winner"}
        | {"version", "paused", "closing", "deserted", "idle_at", "ended_at", "rematch_id"}
    )

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, name: str) -> object:
        if name not in self.FIELDS:
            raise KeyError(name)
        return getattr(self._game, name)


def visit_of(request: HttpRequest, code: str, *, seated: bool = False) -> Visit:
    """To a stranger, a private table looks the same as none."""
    key = "" if seated else request.GET.get("key", "")
    if not (request.user.is_authenticated or key):
        raise SignInFirst
    for _attempt in range(3):
        game, seat = _admit(code, request.user.pk, key)
        if (moment := moment_of(game)).is_whole:
            break
    return Visit(game, moment, seat, "" if seat else key)


def _admit(code: str, user: int | None, key: str) -> tuple[Game, Seat | None]:
    for seat in seat_at(code, user) if user else ():
        return seat.game, seat
    game = get_object_or_404(Game, code=code)
    keys = [game.spectator_key, game.share_key if game.is_finished else ""]
    if key and any(constant_time_compare(key, valid) for valid in keys):
        return game, None
    if user and game.announcements.filter(former=user, seat__isnull=False).exists():
        raise Gone(_("Your seat at this table has passed to somebody else, and the game goes on."))
    raise Http404
