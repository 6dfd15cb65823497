"""A group's page, for one of its members."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from games.models import Claim, Group, Member, Seat
from games.selectors import groups
from games.selectors.mine import awaiting_games

from .game import PublicGame, public_game
from .options import ChatHook, chat_hook
from .seasons import SeasonSummary, last_day, latest_season
from .sharing import Share, group_invitation

LATEST_GAMES = 3
HANDOVERS_ARE_NEWS_FOR = timedelta(days=7)


class PublicGroup(NamedTuple):
    """What every page of a group has as `group`. No template is given the model, with its key."""

    code: str
    name: str


class CurrentGame(NamedTuple):
    game: PublicGame
    free_seats: int
    is_mine: bool
    awaits_me: bool
    may_open: bool


class MemberRow(NamedTuple):
    pk: int
    name: str
    is_me: bool
    is_host: bool
    wish: str


class ClaimRow(NamedTuple):
    pk: int
    name: str
    number: int
    answered_at: datetime | None


@dataclass(frozen=True)
class GroupPage:
    is_host: bool
    host: str
    wish: str
    games: list[CurrentGame]
    last_number: int
    opens_by_itself: bool
    claims: list[ClaimRow]
    handovers: list[ClaimRow]
    season: SeasonSummary | None
    season_games: int
    last_day: datetime | None
    members: list[MemberRow]
    outsiders: list[MemberRow]
    removed: list[MemberRow]
    invitation: Share
    chat_hook: ChatHook | None

    @property
    def lobby(self) -> CurrentGame | None:
        return next((row for row in self.games if row.game.in_lobby), None)

    @property
    def who_is_in(self) -> list[str]:
        return [member.name for member in self.members if member.wish != Member.Wish.ASK]


def public_group(group: Group) -> PublicGroup:
    return PublicGroup(group.code, group.name)


def group_page(me: Member) -> GroupPage:
    """It reads one season and the open games, so it costs the same however many there have been."""
    group = me.group
    everyone = list(group.members.all())
    names = {member.pk: str(member) for member in everyone}
    is_host = me.user_id == group.host_id

    def rows(status: str) -> list[MemberRow]:
        return [
            MemberRow(
                member.pk, str(member), member == me, member.user_id == group.host_id, member.wish
            )
            for member in everyone
            if member.status == status and member.user_id
        ]

    def claim_row(claim: Claim) -> ClaimRow:
        return ClaimRow(claim.pk, names[claim.member_id], claim.number, claim.answered_at)

    members = rows(Member.Status.ACTIVE)
    lately = timezone.now() - HANDOVERS_ARE_NEWS_FOR
    handed = groups.undoable_claims().filter(member__group=group, answered_at__gt=lately)
    return GroupPage(
        is_host=is_host,
        host=next((member.name for member in members if member.is_host), ""),
        wish=me.wish,
        games=_current_games(me),
        last_number=groups.last_number(group),
        opens_by_itself=group.opens_by_itself,
        claims=list(map(claim_row, groups.open_claims(group))) if is_host else [],
        handovers=list(map(claim_row, handed)),
        season=latest_season(me, names, LATEST_GAMES),
        season_games=group.season_games,
        last_day=last_day(group),
        members=members,
        outsiders=rows(Member.Status.OUTSIDE) if is_host else [],
        removed=rows(Member.Status.REMOVED) if is_host else [],
        invitation=group_invitation(group),
        chat_hook=chat_hook(group.chat_hook),
    )


def _current_games(me: Member) -> list[CurrentGame]:
    assert me.user_id
    mine = Seat.objects.filter(game=OuterRef("pk"), user=me.user_id)
    games = groups.open_games(me.group).defer("snapshot")
    awaiting = awaiting_games(me.user_id)
    return [
        CurrentGame(
            game=public_game(game),
            free_seats=game.size - game.taken,
            is_mine=game.is_mine,
            awaits_me=game.pk in awaiting,
            may_open=game.is_mine or groups.may_watch(me, game),
        )
        for game in games.annotate(is_mine=Exists(mine), taken=Count("seats"))
    ]
