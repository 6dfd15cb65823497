"""Everything that is kept about a person, and no more of their games than they may see."""

import gc
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Claim, Member, Message, Seat

from .downloads import record_document
from .notebook import notebook_of
from .state import plan_of, seat_view, seats_of

_PAGE = 100
_PROFILE = (
    "name",
    "email",
    "joined_at",
    "language",
    "device_language",
    "time_zone",
    "theme",
    "four_colours",
    "colour",
    "emblem",
    "quiet_from",
    "quiet_until",
    "away_until",
    "unwanted",
)


def my_data(user: User) -> dict[str, Any]:
    """All of it at once."""
    parts = my_data_lazily(user).items()
    return {name: list(part) if isinstance(part, Iterator) else part for name, part in parts}


def has_much_data(user: User) -> bool:
    """Whether reading all of it at once would hold other pages up."""
    return user.seats.count() > 20 or Message.objects.filter(author=user).count() > 2000


def my_data_lazily(user: User) -> dict[str, Any]:
    """The same, with an iterator for each list that grows with use."""
    said = _in_pages(Message.objects.filter(author=user).select_related("game"))
    claims = Claim.objects.filter(Q(claimant=user) | Q(former=user))
    return {
        "profile": {field: getattr(user, field) for field in _PROFILE},
        "notices_go_to": [str(destination) for destination in user.destinations.all()],
        "messages": (
            {"game__title": m.game.title, "text": m.text, "said_at": m.said_at} for m in said
        ),
        "groups": map(_place, _in_pages(user.memberships.select_related("group"))),
        "claims": map(_claim, _in_pages(claims.select_related("member__group"))),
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


def _claim(claim: Claim) -> dict[str, Any]:
    return {
        "group": claim.member.group.name,
        "place": str(claim.member),
        **{name: getattr(claim, name) for name in ("state", "asked_at", "answered_at")},
    }


def _games(user: User) -> Iterator[dict[str, Any]]:
    for count, seat in enumerate(_in_pages(user.seats.select_related("game")), start=1):
        yield _game(seat)
        # Seats and hands point at each other, and would pile up until a rare full collection.
        if count % _PAGE == 0:
            gc.collect()


def _in_pages(rows: QuerySet[Any]) -> Iterator[Any]:
    """Unlike `iterator()`, this holds no cursor, so any thread can go on with it."""
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by("pk")[:_PAGE]):
        yield from page
        last = page[-1].pk


def _game(seat: Seat) -> dict[str, Any]:
    game = seat.game
    seats = seats_of(seat.game)
    notebook = notebook_of(seat)
    entry = {
        "title": game.title,
        "status": game.status,
        "number_in_group": game.number or None,
        "seat": seat.number,
        "look": seat.look._asdict(),
        "names": list(map(str, seats)),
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
        "plan": {
            name: getattr(plan, name)
            for name in ("roll_for_me", "orders", "ranking", "cards", "guard")
        },
        "moves": list(game.moves.values("seat", "action", "value")),
    }
