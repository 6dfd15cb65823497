"""What one seat may see: the only thing that pages, notices and bots are given."""

from dataclasses import dataclass

from .cards import Card, by_suit
from .engine import waiting
from .moves import Action, Decision, SeatMove
from .race import is_lead_shared
from .state import GameState
from .table import Table
from .trick import Play, Trick
from .war import War


@dataclass(frozen=True, slots=True)
class SeatView:
    """A game as one seat, or a spectator, may see it."""

    table: Table
    dealer: int
    plays: tuple[Play, ...]
    yet_to_play: tuple[int, ...]
    choices: tuple[SeatMove, ...]
    war: War | None
    tricks: tuple[Trick, ...]
    scores: dict[str, int]
    hand_sizes: tuple[int, ...]
    awaited: dict[int, Action]
    teams: tuple[str, ...] | None  # everyone's, once the last trick is decided
    winner: str | None
    # The seat's own. A spectator has none of these.
    seat: int | None = None
    suit: str | None = None
    partners: tuple[int, ...] = ()
    hand: tuple[Card, ...] = ()
    decision: Decision | None = None

    @property
    def lead_was_shared(self) -> bool:
        """Whether it took a final war to find the winner."""
        return bool(self.winner) and is_lead_shared(self.scores)

    def fights_for(self, seat: int) -> str:
        """The suit that gains if this seat wins the war: its card's, or at the end its team."""
        return self.teams[seat] if self.teams else dict(self.plays)[seat].suit


def view_of(state: GameState, seat: int | None) -> SeatView:
    """The game as this seat sees it, or as a spectator does if the seat is None.

    It is built by listing what may be seen, so that anything new in the state stays hidden.
    """
    decisions = {decision.seat: decision for decision in waiting(state)}
    suit = None if seat is None else state.teams[seat]
    return SeatView(
        table=state.table,
        dealer=state.dealer,
        plays=state.plays,
        yet_to_play=state.yet_to_play,
        choices=state.choices,
        war=state.war,
        tricks=state.tricks,
        scores=state.scores,
        hand_sizes=tuple(map(len, state.hands)),
        awaited={number: decision.action for number, decision in decisions.items()},
        teams=state.teams if state.all_tricks_played else None,
        winner=state.winner,
        seat=seat,
        suit=suit,
        partners=tuple(n for n, team in enumerate(state.teams) if team == suit and n != seat),
        hand=() if seat is None else tuple(sorted(state.hands[seat], key=by_suit)),
        decision=None if seat is None else decisions.get(seat),
    )
