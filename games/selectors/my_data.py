"""Everything that is kept about a person, and no more of their games than they may see."""

import gc
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Credit, Game, HandOver, Member, Message, Seat

from .downloads import record_document
from .notebook import notebook_of
from .standings import credits_of, totals_of
from .state import plan_of, seat_view, seats_of

_PAGE = 100
_PROFILE = (
    "name",
    "email",
    "joined_at",
    "language",
    "device_language",
    "time_zone",
    "wants_lessons",
    "lessons_learned",
    "only_when_it_matters",
    "theme",
    "four_colours",
    "colour",
    "emblem",
    "quiet_from",
    "quiet_until",
    "away_until",
    "unwanted",
)


def all_at_once(data: dict[str, Any]) -> dict[str, Any]:
    return {name: list(part) if isinstance(part, Iterator) else part for name, part in data.items()}


def has_much_data(user: User) -> bool:
    """Whether reading all of it at once would hold other pages up."""
    games = max(user.seats.count(), credits_of(user).count())
    return games > 20 or Message.objects.filter(author=user).count() > 2000


def data_of(user: User) -> dict[str, Any]:
    """All that is kept about the person, with an iterator for each list that grows with use."""
    said = _in_pages(Message.objects.filter(author=user).select_related("game"))
    hand_overs = HandOver.objects.filter(Q(taker=user) | Q(former=user))
    return {
        "profile": {field: getattr(user, field) for field in _PROFILE},
        "notices_go_to": [str(destination) for destination in user.destinations.all()],
        "messages": (
            {"game__title": m.game.title, "text": m.text, "said_at": m.said_at} for m in said
        ),
        "groups": map(_place, _in_pages(user.memberships.select_related("group"))),
        "claims": map(_hand_over, _in_pages(hand_overs.select_related("group", "member"))),
        "totals": totals_of(credits_of(user))._asdict(),
        "games": _games(user),
    }


def _place(member: Member) -> dict[str, Any]:
    results = member.credits.order_by("pk")
    return {
        "group": member.group.name,
        "is_host": member.group.host_id == member.user_id,
        **{name: getattr(member, name) for name in ("name", "status", "wish", "since")},
        "results": list(
            results.values("season__number", "game__number", "team", "place", "tricks")
        ),
    }


def _hand_over(hand_over: HandOver) -> dict[str, Any]:
    return {
        "group": hand_over.group.name,
        "place": str(hand_over.member or ""),
        **{name: getattr(hand_over, name) for name in ("state", "asked_at", "answered_at")},
    }


def _games(user: User) -> Iterator[dict[str, Any]]:
    """The person's seats, and then the games that are credited to them without one."""
    seats = _in_pages(user.seats.select_related("game"))
    credits = _in_pages(credits_of(user).exclude(game__seats__user=user).select_related("game"))
    for count, entry in enumerate(chain(map(_game, seats), map(_credited_game, credits)), start=1):
        yield entry
        # Seats and hands point at each other, and would pile up until a rare full collection.
        if count % _PAGE == 0:
            gc.collect()


def _credited_game(credit: Credit) -> dict[str, Any]:
    seats = seats_of(credit.game)
    record = record_document(credit.game, seats)
    return _what_all_know(credit.game, seats, credit.seat) | {"record": record}


def _what_all_know(game: Game, seats: list[Seat], number: int) -> dict[str, Any]:
    return {
        "title": game.title,
        "status": game.status,
        "number_in_group": game.number or None,
        "seat": number,
        "names": list(map(str, seats)),
    }


def _in_pages(rows: QuerySet[Any]) -> Iterator[Any]:
    """Yield the rows, reading them a page at a time.

    Unlike `iterator()`, this holds no cursor, so any thread can continue it.
    """
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by("pk")[:_PAGE]):
        yield from page
        last = page[-1].pk


def _game(seat: Seat) -> dict[str, Any]:
    game = seat.game
    seats = seats_of(seat.game)
    notebook = notebook_of(seat)
    entry = _what_all_know(game, seats, seat.number) | {
        "look": seat.look._asdict(),
        "notes": notebook.text,
        "guesses": notebook.guesses,
    }
    if game.is_finished:
        return entry | {"record": record_document(game, seats)}
    if not game.is_dealt:
        return entry
    view = seat_view(game, seats, seat)
    plan = plan_of(seat)
    return entry | {
        "suit": view.suit,
        "partners": view.partners,
        "hand": list(map(str, view.hand)),
        "plan": {"only_when_it_matters": plan.only_when_it_matters, "cards": plan.cards},
        "moves": list(game.moves.values("seat", "action", "value")),
    }
