"""A group's page, for one of its members."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games import words
from games.models import Group, HandOver, Member
from games.presenters.game import PublicGame
from games.presenters.share_texts import Share, group_invitation
from games.selectors import groups, hand_overs
from games.selectors.my_games import awaiting_games

from .options import ChatHook, chat_hook
from .seasons import SeasonSummary, latest_season

LATEST_GAMES = 3
LATEST_GROUPS = 3
HANDOVERS_ARE_NEWS_FOR = timedelta(days=7)


class PublicGroup(NamedTuple):
    """The part of a group that its templates get as `group`, in place of the model."""

    code: str
    name: str


class CurrentGame(NamedTuple):
    game: PublicGame
    room: str
    is_mine: bool
    awaits_me: bool
    may_open: bool


class HandOverRow(NamedTuple):
    pk: int
    name: str
    number: int | None
    answered_at: datetime | None


@dataclass(frozen=True)
class GroupPage:
    wish: str
    games: list[CurrentGame]
    last_number: int
    opens_by_itself: bool
    requests: list[HandOverRow]
    handed_over: list[HandOverRow]
    season: SeasonSummary | None
    members: list[str]
    who_is_in: list[str]
    invitation: Share
    chat_hook: ChatHook | None

    @property
    def lobby(self) -> CurrentGame | None:
        return next((row for row in self.games if row.game.in_lobby), None)


def public_group(group: Group) -> PublicGroup:
    return PublicGroup(group.code, group.name)


def latest_groups(user: User | None) -> list[PublicGroup]:
    places = groups.places_of(user)[:LATEST_GROUPS] if user else []
    return [public_group(place.group) for place in places]


def group_page(me: Member) -> GroupPage:
    """Build a group's page. It reads only the latest season and the open games, to stay quick."""
    group = me.group
    assert me.user_id
    everyone = groups.members_by_id(group)
    members = [member for member in everyone.values() if member.is_active and member.user_id]

    def described(found: Iterable[HandOver]) -> list[HandOverRow]:
        return [
            HandOverRow(one.pk, str(everyone[one.member_id]), one.number, one.answered_at)
            for one in found
            if one.member_id in everyone
        ]

    lately = timezone.now() - HANDOVERS_ARE_NEWS_FOR
    return GroupPage(
        wish=me.wish,
        games=_current_games(me),
        last_number=groups.last_number(group),
        opens_by_itself=group.opens_by_itself,
        requests=described(hand_overs.to_be_answered_by(me.user_id)),
        handed_over=described(hand_overs.undoable_in(group, since=lately)),
        season=latest_season(me, everyone, LATEST_GAMES),
        members=list(map(str, members)),
        who_is_in=[str(member) for member in members if member.wish != Member.Wish.ASK],
        invitation=group_invitation(group),
        chat_hook=chat_hook(group.chat_hook),
    )


def _current_games(me: Member) -> list[CurrentGame]:
    assert me.user_id
    awaiting = awaiting_games(me.user_id)
    return [
        CurrentGame(
            game=PublicGame(game),
            room=words.room_at(game.size, game.taken, grows=game.grows),
            is_mine=game.is_mine,
            awaits_me=game.pk in awaiting,
            may_open=game.is_mine or groups.may_watch(me, game),
        )
        for game in groups.open_games_for(me)
    ]
