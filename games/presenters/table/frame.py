"""A frame: one moment of the table, laid out for one reader.

The live table, the recap, the replay, the guide and the shared screen all show frames.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.looks import Look
from games.presenters.story.unmasking import Unmasking, by_name
from games.rules.cards import KING, Card
from games.rules.view import SeatView
from games.selectors.felt import Felt, hand_at
from games.selectors.roster import Roster

from . import stakes
from .cues import PAUSE_FOR_GUESSES, Cue, cue_of, pause_after
from .trick_layout import TrickLayout


class Suspicion(NamedTuple):
    """The reader's mark on a seat, and where it is changed."""

    path: str
    suit: str  # empty until they guess


class SeatTile(NamedTuple):
    number: int
    name: str
    look: Look
    team: str  # once the teams are shown
    has_played: bool
    is_me: bool
    is_partner: bool
    is_bot: bool
    is_awaited: bool
    away_until: str
    suspicion: Suspicion | None
    fooled_everybody: bool


class Points(NamedTuple):
    suit: str
    total: int
    is_mine: bool


class Team(NamedTuple):
    suit: str
    names: tuple[str, ...]


class Frame:
    """A felt as one reader sees it. The view adds only their own seat, suit, partners and hand."""

    def __init__(
        self, felt: Felt, view: SeatView, roster: Roster, bots: Collection[int] = ()
    ) -> None:
        self._felt = felt
        self._view = view
        self._roster = roster
        self._bots = roster.bots_at(felt.moves, bots)
        self._looks = roster.looks_at(felt.moves)
        self._names = roster.at(felt.moves)
        self.moves = felt.moves
        self.cue = cue_of(felt)
        self.pause = pause_after(felt)
        if self.cue is Cue.UNMASK and roster.verdict.scores:
            self.pause += PAUSE_FOR_GUESSES
        # By seat. Only the live table sets them, since nobody guesses in a replay.
        self.suspicions: Mapping[int, Suspicion] = {}
        self.size = view.table.seats
        self.trick = TrickLayout(felt, self._names, self._looks)
        self.my_suit = view.suit
        self.partners = tuple(self._names[seat] for seat in view.partners)
        self.winner = felt.winner
        self.scoring_suit = felt.event.suit if felt.event else None
        self.is_unmasked = bool(felt.teams)
        self.is_war = bool(felt.war)
        self.is_king_war = bool(felt.war and felt.war.rank == KING)

    @property
    def score(self) -> tuple[Points, ...]:
        scores = self._felt.scores
        return tuple(Points(suit, scores[suit], suit == self.my_suit) for suit in scores)

    @property
    def trick_number(self) -> str:
        if self._felt.teams:
            return ""
        return _("Trick %(n)s/%(all)s") % {
            "n": self._felt.trick + 1,
            "all": self._view.table.tricks,
        }

    @property
    def line(self) -> str:
        """What has just happened."""
        if event := self._felt.event:
            return words.sentence(event, self._roster.at(self.moves - 1))
        return _("Masks off!") if self.cue is Cue.UNMASK else _("The cards are dealt.")

    @property
    def need(self) -> str:
        """What it takes to win, late in the game. A war needs the room for itself."""
        if self.is_war and not self._felt.is_taken:
            return ""
        return stakes.what_is_needed(self._felt.scores, self._view.table.tricks, self.my_suit)

    @property
    def sat_out(self) -> str:
        """Why some seats have no card in this trick, if that is so."""
        felt = self._felt
        if felt.teams or len(felt.order) == self.size:
            return ""
        return _("The deal was uneven, so some have no card left.")

    @property
    def waiting_for(self) -> str:
        awaited = self._felt.awaited
        if not awaited:
            return ""
        names = (self._names[seat] for seat in awaited)
        return words.waiting_for(next(iter(awaited.values())), names)

    @property
    def far_side(self) -> list[SeatTile]:
        """The half of the seats that follow the reader's, clockwise."""
        return list(map(self._tile, self._clockwise[: self.size // 2]))

    @property
    def near_side(self) -> list[SeatTile]:
        """The other half, which ends with the reader, or for a spectator with the first seat."""
        return list(map(self._tile, self._clockwise[self.size // 2 :]))

    @property
    def teams(self) -> list[Team]:
        """Who was with whom, once that is known."""
        unmasked = list(zip(self._names, self._felt.teams, strict=True))
        return [
            Team(suit, tuple(name for name, team in unmasked if team == suit))
            for suit in self._felt.scores
        ]

    @cached_property
    def unmasking(self) -> Unmasking | None:
        """How the guesses came out, once the teams are shown."""
        return by_name(self._roster.verdict, self._names) if self.is_unmasked else None

    @property
    def winners(self) -> tuple[str, ...]:
        return next(team.names for team in self.teams if team.suit == self.winner)

    @property
    def lead_was_shared(self) -> bool:
        return bool(self.winner) and self._view.lead_was_shared

    @cached_property
    def hand(self) -> tuple[Card, ...]:
        seat = self._view.seat
        return () if seat is None else self.hand_of(seat)

    def hand_of(self, seat: int) -> tuple[Card, ...]:
        return hand_at(self._view, self._felt, seat)

    def _tile(self, seat: int) -> SeatTile:
        felt = self._felt
        away_until = self._roster.away_until.get(seat)
        shows_guesses = self.cue is Cue.UNMASK or bool(felt.winner)
        return SeatTile(
            number=seat,
            name=self._names[seat],
            look=self._looks[seat],
            team=felt.teams[seat] if felt.teams else "",
            has_played=seat in felt.cards and not (felt.war or felt.is_taken),
            is_me=seat == self._view.seat,
            is_partner=seat in self._view.partners and not felt.teams,
            is_bot=seat in self._bots,
            is_awaited=seat in felt.awaited,
            away_until=words.short_day(away_until) if away_until and seat in self._bots else "",
            suspicion=None if felt.teams else self.suspicions.get(seat),
            fooled_everybody=shows_guesses and seat in self._roster.verdict.fooled_everybody,
        )

    @cached_property
    def _clockwise(self) -> list[int]:
        first, *others = self._view.table.clockwise(self._view.seat or 0)
        return [*others, first]
