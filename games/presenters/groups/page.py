"""A group's page, for one of its members."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games import words
from games.models import Group, HandOver, Member
from games.presenters.game import PublicGame, public_game
from games.presenters.paths import way_back_path
from games.presenters.share_texts import Share, group_invitation
from games.presenters.table.options import ChatHook, chat_hook
from games.selectors import groups, hand_overs
from games.selectors.my_games import awaiting_games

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


class MemberRow(NamedTuple):
    pk: int
    name: str
    is_me: bool
    is_host: bool
    wish: str


class HandOverRow(NamedTuple):
    pk: int
    name: str
    number: int | None
    answered_at: datetime | None


@dataclass(frozen=True)
class GroupPage:
    is_host: bool
    wish: str
    games: list[CurrentGame]
    last_number: int
    opens_by_itself: bool
    requests: list[HandOverRow]
    handed_over: list[HandOverRow]
    season: SeasonSummary | None
    members: list[MemberRow]
    outsiders: list[MemberRow]
    removed: list[MemberRow]
    invitation: Share
    way_back: str
    chat_hook: ChatHook | None

    @property
    def lobby(self) -> CurrentGame | None:
        return next((row for row in self.games if row.game.in_lobby), None)

    @property
    def who_is_in(self) -> list[str]:
        return [member.name for member in self.members if member.wish != Member.Wish.ASK]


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
    is_host = me.user_id == group.host_id

    def rows(status: str) -> list[MemberRow]:
        return [
            MemberRow(
                member.pk, str(member), member == me, member.user_id == group.host_id, member.wish
            )
            for member in everyone.values()
            if member.status == status and member.user_id
        ]

    def described(found: Iterable[HandOver]) -> list[HandOverRow]:
        return [
            HandOverRow(one.pk, str(everyone[one.member_id]), one.number, one.answered_at)
            for one in found
            if one.member_id in everyone
        ]

    lately = timezone.now() - HANDOVERS_ARE_NEWS_FOR
    return GroupPage(
        is_host=is_host,
        wish=me.wish,
        games=_current_games(me),
        last_number=groups.last_number(group),
        opens_by_itself=group.opens_by_itself,
        requests=described(hand_overs.to_be_answered_by(me.user_id)),
        handed_over=described(hand_overs.undoable_in(group, since=lately)),
        season=latest_season(me, everyone, LATEST_GAMES),
        members=rows(Member.Status.ACTIVE),
        outsiders=rows(Member.Status.OUTSIDE) if is_host else [],
        removed=rows(Member.Status.REMOVED) if is_host else [],
        invitation=group_invitation(group),
        way_back=way_back_path(group),
        chat_hook=chat_hook(group.chat_hook),
    )


def _current_games(me: Member) -> list[CurrentGame]:
    assert me.user_id
    awaiting = awaiting_games(me.user_id)
    return [
        CurrentGame(
            game=public_game(game),
            room=words.room_at(game.size, game.taken, grows=game.grows),
            is_mine=game.is_mine,
            awaits_me=game.pk in awaiting,
            may_open=game.is_mine or groups.may_watch(me, game),
        )
        for game in groups.open_games_for(me)
    ]
