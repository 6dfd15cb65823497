"""A table that is filling up, and the page that invites somebody to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from accounts.models import Topic
from games.lengths import at_table, resized, tables_to_offer
from games.looks import Look
from games.models import Game, Seat
from games.presenters.visit import Visit
from games.rules.table import Table
from games.selectors import groups
from games.selectors.reach import hearing_at

from .invitation import Invite, Pitch, invite, pitch
from .look_picker import LookPicker, look_picker
from .practice import shape_of

MOST_LARGE_SEATS = 8  # four to a side is what a phone has room for


class Occupant(NamedTuple):
    pk: int
    number: int
    name: str
    is_bot: bool
    is_me: bool
    is_host: bool
    on_autopilot: bool
    unreachable: bool
    look: Look
    was_called: str
    away_until: datetime | None


class Place(NamedTuple):
    number: int
    occupant: Occupant | None


class Start(NamedTuple):
    """What would be dealt to those who are seated now."""

    table: Table
    bots: int

    @property
    def shape(self) -> str:
        return shape_of(self.table)


@dataclass(frozen=True)
class Lobby:
    occupants: list[Occupant]
    free_seats: range
    screen_link: str
    invited: list[str]  # at a rematch: who from last time has not sat down yet
    unreachable: list[str]  # for the host: the others, seated or invited, who get no notices
    invite: Invite | None
    picker: LookPicker | None
    grows: bool
    starts: list[Start]  # for the host
    has_changed: bool  # since the reader sat down
    missed_start_at: datetime | None
    without_randomness: tuple[str, ...]

    @property
    def places(self) -> list[Place]:
        """Every seat by its number, taken or not."""
        seated = {occupant.number: occupant for occupant in self.occupants}
        if self.grows and seated:  # there is always room for one more
            taken = (Place(number, occupant) for number, occupant in seated.items())
            return [*taken, Place(max(seated) + 1, None)]
        size = len(self.occupants) + len(self.free_seats)
        return [Place(number, seated.get(number)) for number in range(size)]

    @property
    def far_side(self) -> list[Place]:
        return self.places[: len(self.places) // 2]

    @property
    def near_side(self) -> list[Place]:
        return self.places[len(self.places) // 2 :]

    @property
    def is_crowded(self) -> bool:
        return len(self.places) > MOST_LARGE_SEATS

    @property
    def renamed(self) -> list[Occupant]:
        return [occupant for occupant in self.occupants if occupant.was_called]

    @property
    def host(self) -> str:
        return next((occupant.name for occupant in self.occupants if occupant.is_host), "")


@dataclass(frozen=True)
class JoinPage:
    has_room: bool
    names: list[str]
    looks: tuple[Look, ...]
    pitch: Pitch
    replaces: str = ""
    is_mine: bool = False  # the link gives the reader their own place back


def lobby(visit: Visit) -> Lobby:
    seated = occupants(visit)
    invited = list(groups.yet_to_return(visit.game)) if visit.seat else []
    unreachable = [one.name for one in seated if one.unreachable and not one.is_me]
    return Lobby(
        occupants=seated,
        unreachable=[*unreachable, *map(str, _unreachable(visit, invited))],
        free_seats=range(1 if visit.game.grows else visit.game.size - len(visit.seats)),
        screen_link=visit.screen_link,
        invited=list(map(str, invited)),
        invite=invite(visit) if visit.seat else None,
        picker=look_picker(visit) if visit.seat else None,
        grows=visit.game.grows,
        starts=_starts(visit) if visit.is_host else [],
        has_changed=_changed_since_seated(visit),
        missed_start_at=visit.game.missed_start_at,
        without_randomness=tuple(
            str(seat) for seat in visit.seats if not (seat.bot or seat.contribution)
        ),
    )


def _starts(visit: Visit) -> list[Start]:
    """The tables that could be dealt to those here, with the likeliest first."""
    terms = visit.game.terms
    people = sum(not seat.bot for seat in visit.seats)
    planned = [] if visit.game.grows else [terms.table]
    others = (at_table(terms, other).table for other in tables_to_offer(people))
    tables = dict.fromkeys([resized(terms, people).table, *planned, *others])
    return [Start(table, table.seats - people) for table in tables]


def join_page(game: Game) -> JoinPage:
    seats = game.seats.all()
    looks = tuple(seat.look for seat in seats)
    return JoinPage(
        has_room=game.in_lobby, names=list(map(str, seats)), looks=looks, pitch=_pitch(game)
    )


def take_seat_page(seat: Seat, *, is_mine: bool) -> JoinPage:
    return JoinPage(
        seat.game.is_running,
        [],
        (seat.look,),
        _pitch(seat.game),
        replaces=str(seat),
        is_mine=is_mine,
    )


def _pitch(game: Game) -> Pitch:
    return pitch(game, str(game.seats.filter(user=game.host_id or 0).first() or ""))


def occupants(visit: Visit) -> list[Occupant]:
    """Who sits where."""
    unreachable = _unreachable(visit, visit.seats)
    return [
        Occupant(
            pk=seat.pk,
            number=seat.number,
            name=str(seat),
            is_bot=bool(seat.bot),
            is_me=seat == visit.seat,
            is_host=bool(seat.user_id) and seat.user_id == visit.game.host_id,
            on_autopilot=seat.has_stand_in,
            unreachable=seat in unreachable,
            look=seat.look,
            was_called=seat.was_called,
            away_until=seat.back_on,
        )
        for seat in visit.seats
    ]


def _changed_since_seated(visit: Visit) -> bool:
    changed_at = visit.game.terms_changed_at
    if not (visit.seat and changed_at):
        return False
    return not visit.seat.sat_down_at or visit.seat.sat_down_at <= changed_at


def _unreachable(visit: Visit, seats: Sequence[Seat]) -> list[Seat]:
    """Those of the seats whose people get no notices. Only the host may see that."""
    people = [seat for seat in seats if seat.user_id and visit.is_host]
    hearing = hearing_at(visit.game, people, Topic.TURN)
    return [seat for seat in people if not hearing[seat].gets_through]
