"""The public part of a state, and events, as JSON values for storage."""

from collections.abc import Iterable, Sequence
from typing import Any

from .cards import CARDS, Card, read_cards, write_cards
from .events import Event, EventKind
from .moves import Action, SeatMove
from .state import GameState
from .table import Table
from .trick import Play, Trick
from .war import War

_NOTHING = (None, ())


def write_state(state: GameState) -> dict[str, Any]:
    """The state as JSON values, without the hands and teams, which are stored as secrets."""
    return {
        "dealer": state.dealer,
        "lead": state.lead,
        "plays": _write_plays(state.plays),
        "choices": _lists(state.choices),
        "war": _write_war(state.war) if state.war else None,
        "tricks": [
            [_write_plays(trick.plays), trick.winner.seat, _lists(trick.choices)]
            for trick in state.tricks
        ],
        "winner": state.winner,
    }


def read_state(
    data: dict[str, Any], table: Table, teams: Iterable[str], hands: Iterable[tuple[Card, ...]]
) -> GameState:
    """Put a state together from what `write_state` gave, and the secrets."""
    return GameState(
        table=table,
        dealer=data["dealer"],
        teams=tuple(teams),
        hands=tuple(hands),
        lead=data["lead"],
        plays=_read_plays(*data["plays"]),
        choices=_read_choices(data["choices"]),
        war=data["war"] and _read_war(*data["war"]),
        tricks=tuple(_read_trick(*trick) for trick in data["tricks"]),
        winner=data["winner"],
    )


def write_events(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [
        {key: _plain(value) for key, value in event._asdict().items() if value not in _NOTHING}
        for event in events
    ]


def read_events(data: Iterable[dict[str, Any]]) -> list[Event]:
    return [
        Event(
            kind=EventKind(entry["kind"]),
            seat=entry.get("seat"),
            seats=tuple(entry.get("seats", ())),
            card=CARDS.get(entry.get("card", "")),
            faces=tuple(entry.get("faces", ())),
            rank=entry.get("rank"),
            suit=entry.get("suit"),
        )
        for entry in data
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    return list(value) if isinstance(value, tuple) else value


def _lists(rows: Iterable[Iterable[Any]]) -> list[list[Any]]:
    return [list(row) for row in rows]


def _write_plays(plays: Sequence[Play]) -> list[Any]:
    return [[play.seat for play in plays], write_cards(play.card for play in plays)]


def _read_plays(seats: list[int], cards: str) -> tuple[Play, ...]:
    return tuple(map(Play, seats, read_cards(cards)))


def _read_choices(rows: list[list[Any]]) -> tuple[SeatMove, ...]:
    return tuple(SeatMove(seat, Action(action), target) for seat, action, target in rows)


def _read_trick(played: list[Any], winner: int, choices: list[list[Any]]) -> Trick:
    seats, cards = played
    plays = _read_plays(seats, cards)
    return Trick(plays, plays[seats.index(winner)], _read_choices(choices))


def _write_war(war: War) -> list[Any]:
    return [war.rank, list(war.seats), war.action, list(war.actors), _lists(war.throw)]


def _read_war(
    rank: int | None, seats: list[int], action: str, actors: list[int], throw: list[list[int]]
) -> War:
    faces = tuple((seat, face) for seat, face in throw)
    return War(rank, tuple(seats), Action(action), tuple(actors), faces)
