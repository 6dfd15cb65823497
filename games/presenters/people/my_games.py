"""A person's lists of games."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from accounts.models import User
from games import words
from games.models import Game
from games.presenters.game import PublicGame, public_game
from games.presenters.groups.page import PublicGroup, public_group
from games.selectors import groups, hand_overs, listed, my_games

from .game_rows import GameRow, open_row, past_row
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
    has_requests: bool
    others: str  # since several groups may have the same name


@dataclass(frozen=True)
class MyGamesPage:
    waiting: list[WaitingGame]
    invitations: list[PublicGame]
    running: list[OpenGame]
    past: "Page[GameRow]"
    offer: GuestOffer | None
    groups: list[MyGroup]
    handed_over: list[PublicGroup]

    @property
    def has_open_games(self) -> bool:
        return bool(self.waiting or self.running)


def my_games_page(user: User, page_number: str | None, former_guest: User | None) -> MyGamesPage:
    prompts = list(my_games.awaiting(user))
    awaited_at = {prompt.game_id for prompt in prompts}
    others = [seat for seat in my_games.open_seats(user) if seat.game_id not in awaited_at]
    tables = listed.open_games([*awaited_at, *(seat.game_id for seat in others)])
    rows = {pk: open_row(table) for pk, table in tables.items()}
    asked_in = set(hand_overs.to_be_answered_by(user.pk).values_list("group", flat=True))
    handed_over = hand_overs.groups_to_undo_in(user.pk)
    places = list(groups.places_of(user)[:GROUPS_SHOWN])
    fellows = groups.names_beside(user, [place.group_id for place in places])
    return MyGamesPage(
        waiting=[
            WaitingGame(rows[asked.game_id], str(words.HEADLINES[asked.action]), asked.deadline)
            for asked in prompts
        ],
        invitations=list(map(public_game, my_games.invitations(user))),
        running=[OpenGame(rows[seat.game_id], seat.has_stand_in, seat.muted) for seat in others],
        past=past_games(user, my_games.history(user), page_number, LATEST_GAMES),
        offer=guest_offer(former_guest, user) if former_guest else None,
        groups=[
            MyGroup(
                public_group(place.group),
                place.has_free_seat,
                place.group_id in asked_in,
                words.listed(fellows[place.group_id], most=3),
            )
            for place in places
        ],
        handed_over=list(map(public_group, handed_over)),
    )


def past_games(
    user: User, games: QuerySet[Game], page_number: str | None, per_page: int = GAMES_A_PAGE
) -> "Page[GameRow]":
    page: Page = Paginator(games.values_list("pk", flat=True), per_page).get_page(page_number)
    found = listed.ended_games(page)
    numbers = my_games.seat_numbers(user, found)
    # An abandoned practice game may have been tidied away between the two reads.
    page.object_list = [past_row(found[pk], numbers.get(pk)) for pk in page if pk in found]
    return page
