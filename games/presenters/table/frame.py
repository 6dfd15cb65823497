"""A frame: one moment of the public table. It is the same for all who read one language.

The live table, the recap, the replay, the guide and the shared screen all show frames.
`stage.py` lays a reader's own seat over one.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.looks import Look
from games.presenters.drawing import draw
from games.presenters.story.results import Unmasking, unmasking
from games.rules.cards import KING
from games.rules.events import EventKind
from games.rules.race import is_lead_shared
from games.rules.table import Table
from games.selectors.felt import Felt
from games.selectors.roster import Roster

from . import stakes
from .cues import PAUSE_FOR_GUESSES, Cue, cue_of, pause_after
from .lessons import ideas_of
from .trick_layout import TrickLayout

# The mover's answer and the streams want a new frame at the same moment. One waits for the other.
_drawing = threading.Lock()


class Plate(NamedTuple):
    """What everybody sees of a seat."""

    number: int
    name: str
    look: Look
    team: str  # once the teams are shown
    has_played: bool
    is_bot: bool
    is_awaited: bool
    fooled_everybody: bool


class Team(NamedTuple):
    suit: str
    names: tuple[str, ...]


class Drawing(NamedTuple):
    """A frame as HTML. Each part has an id, which is how it finds its place on an open page."""

    score: SafeString
    plates: tuple[SafeString, ...]  # by seat
    centre: SafeString


class Frame:
    """A felt, laid out. It is given no seat's view, so it can hold no secret."""

    def __init__(
        self, felt: Felt, table: Table, roster: Roster, bots: Collection[int] = ()
    ) -> None:
        self.felt = felt
        self.moves = felt.moves
        self._table = table
        self._roster = roster
        self._bots_now = bots
        self._drawn: Drawing | None = None

    @property
    def drawn(self) -> Drawing:
        with _drawing:
            self._drawn = self._drawn or Drawing(
                draw("score", scores=self.felt.scores),
                tuple(draw("plate", plate=plate) for plate in self._plates()),
                draw("centre", frame=self),
            )
        return self._drawn

    @cached_property
    def cue(self) -> Cue:
        return cue_of(self.felt)

    @property
    def pause(self) -> int:
        shows_guesses = self.cue is Cue.UNMASK and self._roster.verdict.scores
        return pause_after(self.felt) + (PAUSE_FOR_GUESSES if shows_guesses else 0)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self._roster.at(self.moves)

    @property
    def trick(self) -> TrickLayout:
        return TrickLayout(self.felt, self.names, self._roster.looks_at(self.moves))

    @property
    def ideas(self) -> str:
        return " ".join(ideas_of(self.felt))

    @property
    def scoring_suit(self) -> str:
        return (self.felt.event and self.felt.event.suit) or ""

    @property
    def is_unmasked(self) -> bool:
        return bool(self.felt.teams)

    @property
    def is_king_war(self) -> bool:
        return bool(self.felt.war and self.felt.war.rank == KING)

    @property
    def trick_number(self) -> str:
        if self.is_unmasked:
            return ""
        return _("Trick %(n)s/%(all)s") % {"n": self.felt.trick + 1, "all": self._table.tricks}

    @property
    def line(self) -> str:
        """What has just happened."""
        if event := self.felt.event:
            names, ruling = self._roster.at(self.moves - 1), self.felt.ruling
            if event.kind is EventKind.TRICK_WON and ruling and ruling.seat is not None:
                return words.crowned_point(event, names[ruling.seat])
            return words.sentence(event, names)
        return _("Masks off!") if self.cue is Cue.UNMASK else _("The cards are dealt.")

    @property
    def needs(self) -> Mapping[str, list[str]]:
        """What it takes to win, late in the game, with the suits whose players are shown each line.

        A spectator's suit is "none". A war needs the room for itself.
        """
        felt = self.felt
        if felt.war and not felt.is_taken:
            return {}
        readers = defaultdict(list)
        for suit in (*felt.scores, None):
            if line := stakes.what_is_needed(felt.scores, self._table.tricks, suit):
                readers[line].append(suit or "none")
        return dict(readers)

    @property
    def suits(self) -> str:
        return self._table.suits

    @property
    def sat_out(self) -> str:
        """Why some seats have no card in this trick, if that is so."""
        if self.is_unmasked or len(self.felt.order) == self._table.seats:
            return ""
        return _("The deal was uneven, so some have no card left.")

    @property
    def waiting_for(self) -> str:
        awaited = self.felt.awaited
        if not awaited:
            return ""
        names = (self.names[seat] for seat in awaited)
        return words.waiting_for(next(iter(awaited.values())), names)

    @property
    def teams(self) -> list[Team]:
        """Who was with whom, once that is known."""
        unmasked = list(zip(self.names, self.felt.teams, strict=True))
        return [
            Team(suit, tuple(name for name, team in unmasked if team == suit))
            for suit in self.felt.scores
        ]

    @cached_property
    def unmasking(self) -> Unmasking | None:
        """How the guesses came out, once the teams are shown."""
        return unmasking(self._roster.verdict, self.names) if self.is_unmasked else None

    @property
    def winner(self) -> str:
        return self.felt.winner

    @property
    def winners(self) -> tuple[str, ...]:
        return next(team.names for team in self.teams if team.suit == self.winner)

    @property
    def lead_was_shared(self) -> bool:
        return is_lead_shared(self.felt.scores)

    def _plates(self) -> list[Plate]:
        felt = self.felt
        bots = self._roster.bots_at(self.moves, self._bots_now)
        shows_guesses = self.cue is Cue.UNMASK or bool(felt.winner)
        return [
            Plate(
                number=seat,
                name=self.names[seat],
                look=look,
                team=felt.teams[seat] if felt.teams else "",
                has_played=seat in felt.cards and not (felt.war or felt.is_taken),
                is_bot=seat in bots,
                is_awaited=seat in felt.awaited,
                fooled_everybody=shows_guesses and seat in self._roster.verdict.fooled_everybody,
            )
            for seat, look in enumerate(self._roster.looks_at(self.moves))
        ]
