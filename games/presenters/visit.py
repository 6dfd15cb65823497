"""One reader at one table, which is what the presenters of a game's pages start from."""

from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Seat
from games.rules.view import SeatView
from games.selectors.roster import Roster
from games.selectors.state import seats_of

from .links import link_with_key
from .table_at_version import TableAtVersion


@dataclass(frozen=True)
class Role:
    """What the reader is to this table. Every page of a game has it as `me`."""

    is_seated: bool
    is_host: bool
    contribution: str  # what their own browser added to the seed
    screen_link: str = ""  # for the host alone, since it shows an invite that is renewed


@dataclass
class Visit:
    """A reader who has been let in. It holds the table's secrets, so no template is given it."""

    game: Game
    at_version: TableAtVersion
    seat: Seat | None
    key: str = ""

    @cached_property
    def view(self) -> SeatView:
        return self.at_version.view_for(self.seat)

    @cached_property
    def seats(self) -> list[Seat]:
        return seats_of(self.game)

    @property
    def own_seat(self) -> Seat:
        """The reader's seat, on a page that only the seated are let into."""
        assert self.seat
        return self.seat

    @property
    def roster(self) -> Roster:
        return self.at_version.roster

    @property
    def names(self) -> tuple[str, ...]:
        return self.roster.names

    @property
    def is_host(self) -> bool:
        return bool(self.seat and self.seat.user_id == self.game.host_id)

    @property
    def is_screen(self) -> bool:
        return bool(self.key) and self.key == self.game.screen_key

    @property
    def role(self) -> Role:
        seat = self.seat
        # A later occupant did not add what the seat holds.
        contribution = seat.contribution if seat and not seat.since_move else ""
        screen_link = link_with_key(
            "table", self.game, self.game.screen_key if self.is_host else ""
        )
        return Role(bool(seat), self.is_host, contribution, screen_link)
