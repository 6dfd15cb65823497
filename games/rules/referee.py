"""The referee's answer on a record: see docs/record.md."""

from collections.abc import Callable
from typing import Any

from .engine import apply, waiting
from .jsonfile import read_json
from .moves import Action, IllegalMove, Option
from .record import Record, read_record, write_value
from .state import GameState
from .view import SeatView, view_of


class IllegalRecord(ValueError):
    """A record holds an illegal move, at `index`."""

    def __init__(self, index: int, cause: IllegalMove) -> None:
        super().__init__(f"move {index}: {cause}")
        self.index = index


def play_out(record: Record) -> GameState:
    """The state after all of a record's moves. Raises `IllegalRecord`."""
    state = GameState.dealt(record.deal)
    for index, move in enumerate(record.moves):
        try:
            state, _ = apply(state, move)
        except IllegalMove as cause:
            raise IllegalRecord(index, cause) from None
    return state


def judge(
    data: bytes,
    suggest: Callable[[SeatView], Option] | None = None,
    chances: Callable[[GameState], dict[str, float]] | None = None,
    guesses: Callable[[SeatView], list[str]] | None = None,
) -> dict[str, Any]:
    """Judge a record's file: where its game stands, or what is wrong with it."""
    try:
        state = play_out(read_record(read_json(data)))
    except IllegalRecord as error:
        return {"illegal_move": error.index, "error": str(error)}
    except ValueError as error:
        return {"error": str(error)}
    awaited = []
    for seat, action, options in waiting(state):
        entry = {"seat": seat, "action": str(action), "options": list(map(write_value, options))}
        if suggest and action is not Action.ROLL:
            entry["suggest"] = write_value(suggest(view_of(state, seat)))
        awaited.append(entry)
    winners = [trick.winner for trick in state.tricks]
    views = (view_of(state, seat) for seat in range(state.table.seats))
    return {
        "tricks": [{"seat": seat, "card": str(card)} for seat, card in winners],
        "scores": state.scores,
        "winner": state.winner,
        "waiting": awaited,
        **({"chances": chances(state)} if chances else {}),
        **({"guesses": list(map(guesses, views))} if guesses else {}),
    }
