"""A person's lists of games, and the offer to bring a guest's games along."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from accounts.models import User
from games import words
from games.models import Game
from games.presenters.game import PublicGame
from games.presenters.groups.page import PublicGroup, public_group
from games.selectors import groups, hand_overs, listed, my_games
from games.selectors.listed import ListedGame

from .game_rows import GameRow, open_row, past_row

GAMES_A_PAGE = 10
LATEST_GAMES = 3  # on My games, which is for what is going on now
GROUPS_SHOWN = 50


class MyGroup(NamedTuple):
    group: PublicGroup
    has_free_seat: bool
    has_requests: bool
    others: str  # since several groups may have the same name


@dataclass(frozen=True)
class GuestOffer:
    name: str
    code: str
    seats_lost: list[PublicGame]  # the tables where the guest's seat would be given up


@dataclass(frozen=True)
class MyGamesPage:
    waiting: list[GameRow]  # the most urgent first
    running: list[GameRow]
    past: list[GameRow]
    offer: GuestOffer | None
    groups: list[MyGroup]
    handed_over: list[PublicGroup]

    @property
    def has_open_games(self) -> bool:
        return bool(self.waiting or self.running)


def my_games_page(user: User, former_guest: User | None) -> MyGamesPage:
    tables = {
        table.game.pk: open_row(table, seat)
        for table in listed.open_games(my_games.open_games(user))
        for seat in table.seats
        if seat.user_id == user.pk
    }
    urgent = my_games.awaiting(user).values_list("game", flat=True)
    waiting = [tables.pop(game) for game in urgent if game in tables]
    return MyGamesPage(
        waiting=waiting,
        running=list(tables.values()),
        past=_past_rows(user, my_games.history(user)[:LATEST_GAMES]),
        offer=guest_offer(former_guest, user) if former_guest else None,
        groups=_my_groups(user),
        handed_over=list(map(public_group, hand_overs.groups_to_undo_in(user.pk))),
    )


def past_games(user: User, games: QuerySet[Game], page_number: str | None) -> "Page[GameRow]":
    page: Page = Paginator(games, GAMES_A_PAGE).get_page(page_number)
    page.object_list = _past_rows(user, page)
    return page


def _past_rows(user: User, games: Iterable[Game]) -> list[GameRow]:
    found = listed.ended_games(games)
    credited = my_games.credited_seats(user, [one.game for one in found])

    def my_number(one: ListedGame) -> int | None:
        held = next((seat.number for seat in one.seats if seat.user_id == user.pk), None)
        return credited.get(one.game.pk, held)

    return [past_row(one, my_number(one)) for one in found]


def _my_groups(user: User) -> list[MyGroup]:
    places = list(groups.places_of(user)[:GROUPS_SHOWN])
    asked_in = set(hand_overs.to_be_answered_by(user.pk).values_list("group", flat=True))
    fellows = groups.names_beside(user, [place.group_id for place in places])
    return [
        MyGroup(
            public_group(place.group),
            place.has_free_seat,
            place.group_id in asked_in,
            words.listed(fellows[place.group_id], most=3),
        )
        for place in places
    ]


def guest_offer(guest: User, user: User) -> GuestOffer:
    staying = hand_overs.seats_that_stay(guest, user).select_related("game").order_by("game")
    return GuestOffer(guest.name, guest.code, [PublicGame(seat.game) for seat in staying])
