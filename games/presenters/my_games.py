"""A person's lists of games."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from accounts.models import User
from games import words
from games.models import Seat
from games.selectors import groups, mine

from .game import PublicGame, public_game
from .group import PublicGroup, public_group
from .guest_offer import GuestOffer, guest_offer

GAMES_A_PAGE = 20
GROUPS_SHOWN = 50


@dataclass(frozen=True)
class WaitingGame:
    game: PublicGame
    headline: str
    deadline: datetime | None


@dataclass(frozen=True)
class OpenGame:
    game: PublicGame
    on_autopilot: bool
    is_muted: bool


@dataclass(frozen=True)
class PastGame:
    game: PublicGame
    team: str

    @property
    def was_won(self) -> bool:
        return self.team == self.game.winner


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
    past: "Page[PastGame]"
    left: list[PublicGame]
    offer: GuestOffer | None
    groups: list[MyGroup]
    handed_over: list[PublicGroup]

    @property
    def has_open_games(self) -> bool:
        return bool(self.waiting or self.running)


def my_games_page(user: User, page_number: str | None, former_guest: User | None) -> MyGamesPage:
    prompts = list(mine.awaiting(user).select_related("game"))
    awaited_at = {prompt.game_id for prompt in prompts}
    return MyGamesPage(
        waiting=[
            WaitingGame(public_game(asked.game), str(words.HEADLINES[asked.action]), asked.deadline)
            for asked in prompts
        ],
        invitations=list(map(public_game, mine.invitations(user))),
        running=[
            OpenGame(public_game(seat.game), bool(seat.autopilot), seat.muted)
            for seat in mine.open_seats(user)
            if seat.game_id not in awaited_at
        ],
        past=past_games(mine.history(user), page_number),
        left=list(map(public_game, mine.left_games(user)[:GAMES_A_PAGE])),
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


def past_games(seats: QuerySet[Seat], page_number: str | None) -> "Page[PastGame]":
    page: Page = Paginator(seats, GAMES_A_PAGE).get_page(page_number)
    page.object_list = [PastGame(public_game(seat.game), seat.hand.team) for seat in page]
    return page
