"""One reader at one table, which is what the presenters of a game's pages start from."""

from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Member, Seat
from games.models.game import GROUP_SCREEN_MARK
from games.rules.view import SeatView
from games.selectors.groups import active_member
from games.selectors.roster import Roster, once_sat_at
from games.selectors.screens import working_key
from games.selectors.state import seats_of

from .chat import ChatMessage
from .links import invite_link, link_with_key, seat_only_link
from .table_at_version import TableAtVersion


@dataclass(frozen=True)
class Role:
    """What the reader is to this table. Every page of a game has it as `me`."""

    is_seated: bool
    is_host: bool
    hears_chat: bool
    contribution: str  # what their own browser added to the seed
    screen_link: str  # for the host alone, since it shows an invite that is renewed


@dataclass
class Visit:
    """A reader who has been let in. It holds the table's secrets, so no template is given it."""

    game: Game
    at_version: TableAtVersion
    seat: Seat | None
    key: str = ""
    watcher: int | None = None  # the id of a person who is let in with neither seat nor key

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

    @cached_property
    def member(self) -> Member | None:
        """The reader's place in the game's group, if they are in it and came with no key."""
        reader = self.seat.user_id if self.seat else self.watcher
        return active_member(self.game.group_id, reader)

    @property
    def hears_chat(self) -> bool:
        """Whether the reader gets any of the chat. The link that shares a result shows none."""
        return not self.key or self.key != self.game.share_key

    def heard(self, messages: list[ChatMessage]) -> list[ChatMessage]:
        """Those of the messages that are for this reader."""
        if not self.hears_chat:
            return []
        if self.watcher and self.member and not once_sat_at(self.game, self.watcher):
            # What was said before a member came is not for them.
            return [message for message in messages if message.said_at > self.member.since]
        return messages

    @property
    def invite_link(self) -> str:
        """The invitation that this reader may pass on. Only the group's own get the group's."""
        if self.member:
            return invite_link(self.game)
        if not (self.game.in_lobby and (self.seat or self.is_screen)):
            return ""
        is_groups_screen = self.key.startswith(GROUP_SCREEN_MARK)
        return invite_link(self.game) if is_groups_screen else seat_only_link(self.game)

    @property
    def role(self) -> Role:
        seat = self.seat
        # A later occupant did not add what the seat holds.
        contribution = seat.contribution if seat and not seat.since_move else ""
        screen_link = link_with_key("table", self.game, self._screen_key())
        return Role(bool(seat), self.is_host, self.hears_chat, contribution, screen_link)

    def _screen_key(self) -> str:
        """For the table's host, but not one from outside the group if it shows the group's link."""
        key = working_key(self.game) if self.is_host else ""
        return "" if key.startswith(GROUP_SCREEN_MARK) and not self.member else key
