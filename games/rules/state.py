"""The state of a game between two moves."""

from dataclasses import dataclass

from .cards import Card
from .deal import Deal
from .moves import SeatMove
from .table import Table
from .trick import Play, Trick, scores_after
from .war import War


@dataclass(frozen=True, slots=True)
class GameState:
    """A whole game at one moment, secrets included."""

    table: Table
    dealer: int
    teams: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    lead: int
    plays: tuple[Play, ...] = ()
    choices: tuple[SeatMove, ...] = ()
    war: War | None = None
    tricks: tuple[Trick, ...] = ()
    winner: str | None = None

    @classmethod
    def dealt(cls, deal: Deal) -> "GameState":
        lead = (deal.dealer + 1) % deal.table.seats
        return cls(deal.table, deal.dealer, deal.teams, deal.hands, lead)

    @property
    def scores(self) -> dict[str, int]:
        return scores_after(self.tricks, self.table.suits)

    @property
    def leading_suits(self) -> list[str]:
        scores = self.scores
        return [suit for suit, points in scores.items() if points == max(scores.values())]

    @property
    def all_tricks_played(self) -> bool:
        return not self.plays and not any(self.hands)

    @property
    def yet_to_play(self) -> tuple[int, ...]:
        """The seats that have still to play to this trick, in order."""
        played = {play.seat for play in self.plays}
        order = self.table.clockwise(self.lead)
        return tuple(seat for seat in order if self.hands[seat] and seat not in played)
