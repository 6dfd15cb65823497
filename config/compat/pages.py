"""What presenters now build, as the dicts and lists that it was."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.common.http import SignedInRequest
from accounts.delivery.reach import reach_of
from accounts.models import User
from games.models import Game, Seat
from games.presenters import visit as visiting
from games.presenters.chart import line_chart
from games.presenters.health import site_health
from games.presenters.lobby import lobby
from games.presenters.log import LogLine, announcement_lines
from games.presenters.my_games import GAMES_A_PAGE
from games.presenters.table_at_version import TableAtVersion
from games.selectors import mine
from games.selectors.log import logged_announcements
from games.selectors.overview import site_overview
from games.selectors.roster import Roster
from games.selectors.state import own_seat
from games.views import visits

_WAIT_KEYS = ("game", "game__title", "seat__name", "action", "asked_at", "deadline")


class PublicGameByKey:
    """The parts of a game that anyone at its table may see, read as `game["title"]`."""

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


class VisitWithContext(visiting.Visit):
    def __init__(
        self, game: Game, moment: TableAtVersion, seat: Seat | None, key: str = ""
    ) -> None:
        super().__init__(game, moment, seat, key)
        self.moment = moment

    def context(self) -> dict[str, object]:
        return {
            "game": PublicGameByKey(self.game),
            "seated": self.role.is_seated,
            "contribution": self.role.contribution,
            "is_host": self.is_host,
            "here": self.game.get_absolute_url(),
            "key": f"?key={self.key}" if self.key else "",
        }


def visit_of(request: HttpRequest, code: str, *, seated: bool = False) -> VisitWithContext:
    visit = visits.visit_of(request, code, seated=seated)
    return VisitWithContext(visit.game, visit.at_version, visit.seat, visit.key)


def seat_at(code: str, user: int) -> list[Seat]:
    seat = own_seat(code, user)
    return [seat] if seat else []


def announcements(game: Game, roster: Roster, since: int = 0) -> list[LogLine]:
    as_they_are_now = tuple(logged_announcements(game))
    return announcement_lines(roster._replace(announcements=as_they_are_now), since)


def lobby_context(visit: visiting.Visit) -> dict[str, Any]:
    room = lobby(visit)
    return {
        "occupants": room.occupants,
        "invited": room.invited if visit.seat else None,
        "free_seats": room.free_seats,
        "invite_link": room.invite.link if room.invite else None,
    }


def every_page(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"veiled": bool(request.COOKIES.get("veil"))}
    user = getattr(request, "user", None)
    if isinstance(user, User):
        context["awaiting"] = SimpleLazyObject(lambda: mine.awaiting_games(user.pk))
        context["reach"] = SimpleLazyObject(lambda: reach_of(user))
    return context


def page_of_games(request: SignedInRequest, **filters: Any) -> dict[str, Any]:
    seats = mine.history(request.user, **filters)
    page = Paginator(seats, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "past": [(PublicGameByKey(seat.game), seat.hand.team) for seat in page]}


def chart(series: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    lines, grid, ticks = line_chart(series)
    return {"lines": [line._asdict() for line in lines], "grid": grid, "ticks": ticks}


def overview() -> dict[str, Any]:
    site = site_overview()
    return {
        "games": dict(Game.objects.values_list("status").annotate(Count("pk"))),
        "stalled": site.stalled,
        "waits": [dict(zip(_WAIT_KEYS, wait, strict=True)) for wait in site.longest_waits],
        "failed": site.failed_deliveries,
        "reported": site.reported_messages,
        "health": site_health(),
    }
