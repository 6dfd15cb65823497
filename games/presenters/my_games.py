"""A person's lists of games."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from accounts.models import User
from games import words
from games.models import Seat
from games.selectors import groups, listed, mine

from .game import PublicGame, public_game
from .game_rows import GameRow, open_row, past_row
from .group import PublicGroup, public_group
from .guest_offer import GuestOffer, guest_offer

GAMES_A_PAGE = 20
LATEST_GAMES = 5  # to a page of My games, which is for what is going on now
GROUPS_SHOWN = 50


@dataclass(frozen=True)
class WaitingGame:
    row: GameRow
    request: str
    deadline: datetime | None


@dataclass(frozen=True)
class OpenGame:
    row: GameRow
    on_autopilot: bool
    is_muted: bool


@dataclass(frozen=True)
class MyGroup:
    group: PublicGroup
    has_free_seat: bool
    has_claims: bool


@dataclass(frozen=True)
class MyGamesPage:
    waiting: list[WaitingGame]
    invitations: list[PublicGame]
    running: list[OpenGame]
    past: "Page[GameRow]"
    left: list[GameRow]
    offer: GuestOffer | None
    groups: list[MyGroup]
    handed_over: list[PublicGroup]

    @property
    def has_open_games(self) -> bool:
        return bool(self.waiting or self.running)


def my_games_page(user: User, page_number: str | None, former_guest: User | None) -> MyGamesPage:
    prompts = list(mine.awaiting(user))
    awaited_at = {prompt.game_id for prompt in prompts}
    others = [seat for seat in mine.open_seats(user) if seat.game_id not in awaited_at]
    tables = listed.open_games([*awaited_at, *(seat.game_id for seat in others)])
    rows = {pk: open_row(table) for pk, table in tables.items()}
    return MyGamesPage(
        waiting=[
            WaitingGame(rows[asked.game_id], str(words.HEADLINES[asked.action]), asked.deadline)
            for asked in prompts
        ],
        invitations=list(map(public_game, mine.invitations(user))),
        running=[OpenGame(rows[seat.game_id], seat.has_stand_in, seat.muted) for seat in others],
        past=past_games(mine.history(user), page_number, LATEST_GAMES),
        left=_left_games(user),
        offer=guest_offer(former_guest, user) if former_guest else None,
        groups=[
            MyGroup(public_group(place.group), place.has_free_seat, place.has_claims)
            for place in groups.places_of(user)[:GROUPS_SHOWN]
        ],
        handed_over=[
            public_group(claim.member.group)
            for claim in groups.undoable_claims(user).select_related("member__group")
        ],
    )


def past_games(
    seats: QuerySet[Seat], page_number: str | None, per_page: int = GAMES_A_PAGE
) -> "Page[GameRow]":
    page: Page = Paginator(seats, per_page).get_page(page_number)
    games = listed.ended_games(seat.game_id for seat in page)
    # An abandoned practice game may have been tidied away between the two reads.
    page.object_list = [past_row(games[s.game_id], s) for s in page if s.game_id in games]
    return page


def _left_games(user: User) -> list[GameRow]:
    ids = list(mine.left_games(user).values_list("pk", flat=True)[:GAMES_A_PAGE])
    games = listed.ended_games(ids)
    return [past_row(games[pk], None) for pk in ids]
