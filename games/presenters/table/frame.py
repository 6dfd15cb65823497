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
from games.rules.moves import Action, Faces
from games.rules.trick import Play, contenders
from games.rules.view import SeatView
from games.selectors.felt import Felt, hand_at
from games.selectors.roster import Roster

from . import stakes
from .cues import PAUSE_FOR_GUESSES, Cue, cue_of, pause_after

# Larger tables are laid out in rows, and larger wars are fought from the seats.
LARGEST_RING = 12
_LARGEST_GATHERING_IN_A_RING = 8
_LARGEST_GATHERING_ABOVE_ROWS = 16


class Piece(NamedTuple):
    """What a seat fights with: its card, or after the unmasking its team's ace, and its die."""

    seat: int
    trick: int
    card: Card | None
    team: str
    faces: Faces | None  # empty for a die that is yet to be rolled
    standing: str  # "leading", "out", "crowned" or nothing

    @property
    def face(self) -> int:
        return self.faces[-1] if self.faces else 0

    @property
    def sixes(self) -> int:
        """How many times the die was rolled again."""
        return len(self.faces[1:]) if self.faces else 0


class Suspicion(NamedTuple):
    """The reader's mark on a seat, and where it is changed."""

    path: str
    suit: str  # empty until they guess


class SeatTile(NamedTuple):
    number: int
    name: str
    look: Look
    piece: Piece | None  # unless it has gone to the middle
    order: int | None  # of play, while it has yet to play
    is_face_down: bool
    leads: bool
    is_me: bool
    is_partner: bool
    is_bot: bool
    is_awaited: bool
    away_until: str
    suspicion: Suspicion | None
    fooled_everybody: bool


class Contender(NamedTuple):
    """A piece in the middle of the table."""

    name: str
    look: Look
    piece: Piece
    is_awaited: bool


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
        self.is_ring = self.size <= LARGEST_RING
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
    def heading(self) -> str:
        felt = self._felt
        if felt.teams:
            return words.war_name(None) if felt.war else ""
        trick = _("Trick %(n)s/%(all)s") % {"n": felt.trick + 1, "all": self._view.table.tricks}
        return f"{trick} · {words.war_name(felt.war.rank)}" if felt.war else trick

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
    def waiting_for(self) -> str:
        awaited = self._felt.awaited
        if not awaited:
            return ""
        names = (self._names[seat] for seat in awaited)
        return words.waiting_for(next(iter(awaited.values())), names)

    @property
    def seats(self) -> list[SeatTile]:
        """Clockwise from the reader, or from the first seat for a spectator."""
        return list(map(self._tile, self._view.table.clockwise(self._view.seat or 0)))

    @property
    def middle(self) -> tuple[Contender, ...]:
        return tuple(
            Contender(
                name=self._names[seat],
                look=self._looks[seat],
                piece=self._piece(seat),
                is_awaited=seat in self._felt.awaited and not self._felt.is_taken,
            )
            for seat in self._gathered
        )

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
        has_piece = seat in felt.cards or bool(felt.teams)
        away_until = self._roster.away_until.get(seat)
        is_to_play = seat in felt.order and not has_piece
        shows_guesses = self.cue is Cue.UNMASK or bool(felt.winner)
        return SeatTile(
            number=seat,
            name=self._names[seat],
            look=self._looks[seat],
            piece=self._piece(seat) if has_piece and seat not in self._gathered else None,
            order=felt.order.index(seat) + 1 if is_to_play else None,
            is_face_down=self.cue is Cue.DEAL,
            leads=seat == self._leader,
            is_me=seat == self._view.seat,
            is_partner=seat in self._view.partners and not felt.teams,
            is_bot=seat in self._bots,
            is_awaited=seat in felt.awaited,
            away_until=words.short_day(away_until) if away_until and seat in self._bots else "",
            suspicion=None if felt.teams else self.suspicions.get(seat),
            fooled_everybody=shows_guesses and seat in self._roster.verdict.fooled_everybody,
        )

    def _piece(self, seat: int) -> Piece:
        felt = self._felt
        return Piece(
            seat=seat,
            trick=felt.trick,
            card=felt.cards.get(seat),
            team=felt.teams[seat] if felt.teams else "",
            faces=felt.dice.get(seat),
            standing=self._standing(seat),
        )

    def _standing(self, seat: int) -> str:
        felt = self._felt
        if felt.winner:
            return "crowned" if felt.teams[seat] == felt.winner else "out"
        if felt.crowned:
            return "crowned" if seat in felt.crowned else "out"
        if felt.war:
            return "leading" if seat in felt.fighters and seat not in felt.out else "out"
        return "leading" if seat in self._top_seats else ""

    @cached_property
    def _top_seats(self) -> list[int]:
        """Those whose cards would fight for the trick, or take it, if nothing changed."""
        plays = [Play(seat, card) for seat, card in self._felt.cards.items()]
        return [play.seat for play in contenders(plays)]

    @cached_property
    def _gathered(self) -> tuple[int, ...]:
        felt = self._felt
        room = _LARGEST_GATHERING_IN_A_RING if self.is_ring else _LARGEST_GATHERING_ABOVE_ROWS
        if 0 < len(felt.fighters) <= room:
            return felt.fighters
        return felt.crowned if felt.is_taken else ()

    @cached_property
    def _leader(self) -> int | None:
        """Who led this trick, or once it is taken, who leads the next."""
        felt = self._felt
        if felt.is_taken:
            return next((seat for seat in felt.awaited if felt.awaited[seat] is Action.PLAY), None)
        return felt.order[0] if felt.order else None
