"""What a group's link shows to whoever holds it: the names, and the table that is filling up."""

from dataclasses import dataclass
from typing import NamedTuple

from accounts.common.text import look_alike
from games.looks import Look
from games.models import Group, Link
from games.presenters.game import PublicGame
from games.presenters.lobby.invitation import Pitch, pitch
from games.selectors import groups


class KnownName(NamedTuple):
    pk: int
    name: str


@dataclass(frozen=True)
class LinkPage:
    key: str
    name: str
    members: list[KnownName]
    is_member: bool
    lobby: PublicGame | None
    looks: list[Look]
    is_playing: bool
    pitch: Pitch

    def namesake_of(self, name: str) -> KnownName | None:
        """The member whom somebody of this name may well be."""
        alike = (known for known in self.members if look_alike(known.name, name))
        return next(alike, None)


def link_page(link: Link, group: Group, *, is_member: bool) -> LinkPage:
    games = list(groups.open_games(group))
    lobby = next((game for game in games if game.in_lobby), None)
    members = list(groups.members_of(group))
    host = next((one for one in members if one.user_id == (lobby or group).host_id), None)
    return LinkPage(
        key=link.key,
        name=group.name,
        members=[KnownName(member.pk, str(member)) for member in members],
        is_member=is_member,
        lobby=PublicGame(lobby) if lobby else None,
        looks=[seat.look for seat in lobby.seats.all()] if lobby else [],
        is_playing=any(game.is_running for game in games),
        pitch=pitch(lobby or groups.latest_game(group), str(host or "")),
    )
