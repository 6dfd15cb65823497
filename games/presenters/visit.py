"""One reader at one table, which is what the presenters of a game's pages start from."""

from dataclasses import dataclass
from functools import cached_property

from accounts.links import absolute
from games.models import Game, Link, Member, Seat
from games.presenters.table.public_table import PublicTable
from games.rules.state import GameState
from games.rules.view import SeatView, view_of
from games.selectors import groups
from games.selectors.roster import Roster
from games.selectors.state import read_state_of, seats_of

from .paths import game_path, group_link, invitation_link


@dataclass(frozen=True)
class Role:
    """What the reader is to this table. Every page of a game has it as `me`."""

    seat: int | None
    is_host: bool
    contribution: str  # what their own browser added to the seed

    @property
    def is_seated(self) -> bool:
        return self.seat is not None


@dataclass
class Visit:
    """A reader who has been let in. It holds the table's secrets, so no template is given it."""

    game: Game
    public: PublicTable
    seat: Seat | None
    link: Link | None = None  # if that is what let them in
    reader: int | None = None  # the person's id, unless a link let them in
    state: GameState | None = None  # if it has been read already

    @property
    def key(self) -> str:
        """What the addresses on this reader's pages need, if a link let them in."""
        return self.link.key if self.link else ""

    @cached_property
    def view(self) -> SeatView:
        """The game as the reader may see it. There is none before the deal."""
        return self.view_from(self.seat.number) if self.seat else self.public.view

    def view_from(self, seat: int) -> SeatView:
        return view_of(self.state or read_state_of(self.game), seat)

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
        return self.public.roster

    @property
    def names(self) -> tuple[str, ...]:
        return self.roster.names

    @property
    def is_host(self) -> bool:
        return bool(self.seat and self.seat.user_id == self.game.host_id)

    @property
    def is_screen(self) -> bool:
        return bool(self.link and self.link.is_screen)

    @cached_property
    def member(self) -> Member | None:
        """The reader's place in the game's group, if they are in it and came by no link."""
        return groups.active_member(self.game.group_id, self.reader)

    @property
    def hears_chat(self) -> bool:
        """Whether the reader gets any of the chat. The link that shares a result shows none."""
        return not (self.link and self.link.purpose == Link.Purpose.RESULT)

    @cached_property
    def invite_link(self) -> str:
        """The invitation that this reader may pass on. Outsiders never get the group's link."""
        game = self.game
        is_groups_screen = game.in_lobby and self.link and self.link.group_id
        if game.group and (self.member or is_groups_screen):
            return group_link(game.group)
        return invitation_link(game) if game.in_lobby and (self.seat or self.is_screen) else ""

    @cached_property
    def links(self) -> dict[str, Link]:
        """The game's working links by purpose. The caller decides which the reader may have."""
        return {link.purpose: link for link in Link.objects.filter(game=self.game).working()}

    def address_of(self, purpose: Link.Purpose) -> str:
        """The whole address of the link that shows this game for a purpose, if there is one."""
        link = self.links.get(purpose)
        route = "story" if purpose == Link.Purpose.RESULT else "table"
        return absolute(game_path(route, self.game.code, link.key)) if link else ""

    @property
    def screen_link(self) -> str:
        """The shared screen's link, which only the table's host is given.

        A host from outside the group gets none if the screen shows the group's link.
        """
        screen = self.links.get(Link.Purpose.SCREEN) if self.is_host else None
        is_allowed = screen and (self.member or not screen.group_id)
        return self.address_of(Link.Purpose.SCREEN) if is_allowed else ""

    @property
    def role(self) -> Role:
        seat = self.seat
        # A later occupant did not add what the seat holds.
        contribution = seat.contribution if seat and not seat.since_move else ""
        return Role(seat.number if seat else None, self.is_host, contribution)
