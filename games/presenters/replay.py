"""One moment of a game's replay. Before the end, it is seen only through the reader's own eyes."""

from dataclasses import dataclass

from games.rules.cards import Card, by_suit
from games.rules.engine import replay
from games.rules.state import GameState
from games.rules.view import view_of
from games.selectors.log import LoggedEvent, logged_events
from games.selectors.state import record_of

from .board import Board
from .log import LogLine, move_lines
from .visit import Visit


@dataclass(frozen=True)
class ReplayPosition:
    """Where the replay stands and where each button leads, all as counts of moves."""

    at: int
    last: int
    earlier: int
    later: int
    earlier_trick: int
    later_trick: int


@dataclass(frozen=True)
class OpenHand:
    name: str
    team: str
    cards: list[Card]


@dataclass(frozen=True)
class ReplayPage:
    board: Board
    lines: list[LogLine]  # of the move that led here
    position: ReplayPosition
    open_hands: list[OpenHand]


def replay_page(visit: Visit, at: int, asked_eyes: int) -> ReplayPage:
    """The table after `at` moves. A finished game can be seen as any seat, or with all open."""
    game = visit.game
    at = min(at, game.move_count)
    record = record_of(game, visit.seats)
    *_before, (state, _events) = replay(record.deal, record.moves[:at])
    eyes = visit.seat.number if visit.seat else None
    if game.is_finished:
        eyes = asked_eyes if 0 <= asked_eyes < game.size else None
    names = visit.roster.at(at - 1)
    events = logged_events(game)
    last_trick = len(state.tricks) - 1
    lately = [logged for logged in events if logged.move < at and logged.trick >= last_trick]
    last_move = (logged for logged in lately if logged.move == at - 1)
    return ReplayPage(
        board=Board(view_of(state, eyes), names, lately),
        lines=list(move_lines(last_move, visit.roster, visit.seat)),
        position=_position(at, game.move_count, events),
        open_hands=_open_hands(state, names) if game.is_finished and eyes is None else [],
    )


def _position(at: int, last: int, events: list[LoggedEvent]) -> ReplayPosition:
    trick_starts = {logged.trick: logged.move for logged in reversed(events)}.values()
    return ReplayPosition(
        at=at,
        last=last,
        earlier=max(at - 1, 0),
        later=min(at + 1, last),
        earlier_trick=max((start for start in trick_starts if start < at), default=0),
        later_trick=min((start for start in trick_starts if start > at), default=last),
    )


def _open_hands(state: GameState, names: tuple[str, ...]) -> list[OpenHand]:
    return [
        OpenHand(name, team, sorted(hand, key=by_suit))
        for name, team, hand in zip(names, state.teams, state.hands, strict=True)
    ]
