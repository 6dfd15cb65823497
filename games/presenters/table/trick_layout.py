"""The trick as it lies on the felt: the cards that count in front, and the others behind."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.looks import Look
from games.rules.cards import KING, Card
from games.rules.events import EventKind
from games.rules.moves import Faces
from games.rules.trick import Play, contenders
from games.selectors.felt import Felt

# How many cards a phone has room for in a row, before it takes a second row to keep them large.
_WITH_DICE = 4
_WITHOUT_DICE = 11

# Translators: what a die means, in a word or two that stand under it
_FACES = {
    1: gettext_noop("may crown"),
    2: gettext_noop("removes one"),
    3: gettext_noop("leaves"),
    4: gettext_noop("stays"),
    5: gettext_noop("adds one"),
}


class Piece(NamedTuple):
    """What a seat fights with: its card, or after the unmasking its team's ace, and its die."""

    seat: int
    trick: int
    name: str
    look: Look
    card: Card | None
    team: str
    faces: Faces | None  # empty for a die that is yet to be rolled
    meaning: str  # of the die, in a word or two
    standing: str  # "out", "crowned" or nothing
    is_awaited: bool

    @property
    def face(self) -> int:
        return self.faces[-1] if self.faces else 0

    @property
    def sixes(self) -> int:
        """How many times the die was rolled again."""
        return len(self.faces[1:]) if self.faces else 0


class Behind(NamedTuple):
    """A card that does not count just now. Those of one rank are a war that waits."""

    piece: Piece
    has_a_match: bool
    begins_its_rank: bool


class TrickLayout:
    """It is made from the public felt alone, so it is the same for every reader."""

    def __init__(self, felt: Felt, names: Sequence[str], looks: Sequence[Look]) -> None:
        self._felt = felt
        self._names = names
        self._looks = looks
        self.is_won = bool(felt.crowned)
        self.is_war = not self.is_won and (bool(felt.war) or len(self._in_front) > 1)
        self.has_dice = bool(felt.war)

    @property
    def heading(self) -> str:
        """What stands beside `suits`."""
        if self.is_war:
            war = self._felt.war
            return words.war_name(war.rank if war else self._felt.cards[self._in_front[0]].rank)
        if self.is_won:
            return _("The game goes to") if self._felt.teams else _("The point goes to")
        return _("Winning so far") if self._in_front else ""

    @property
    def suits(self) -> tuple[str, ...]:
        """The suit that wins or is winning the trick, or those that are at war for it."""
        felt = self._felt
        seats = felt.crowned or [seat for seat in self._in_front if seat not in felt.out]
        return tuple(dict.fromkeys(map(self._suit_of, seats)))

    @property
    def front_rows(self) -> tuple[tuple[Piece, ...], ...]:
        pieces = tuple(map(self._piece, self._in_front))
        length = _row_length(len(pieces), _WITH_DICE if self.has_dice else _WITHOUT_DICE)
        return tuple(pieces[start : start + length] for start in range(0, len(pieces), length))

    @property
    def back_rows(self) -> tuple[tuple[Behind, ...], ...]:
        """The other cards, from the highest rank down. No rank is split between two rows."""
        cards = self._felt.cards
        seats = [seat for seat in cards if seat not in self._in_front]
        seats.sort(key=lambda seat: -cards[seat].rank)
        length = _row_length(len(seats), _WITHOUT_DICE)
        rows: list[list[Behind]] = []
        for _rank, alike in groupby(seats, lambda seat: cards[seat].rank):
            pieces = list(map(self._piece, alike))
            if not rows or (len(rows) == 1 and len(rows[0]) + len(pieces) / 2 > length):
                rows.append([])
            rows[-1] += (Behind(one, len(pieces) > 1, one is pieces[0]) for one in pieces)
        return tuple(map(tuple, rows))

    @cached_property
    def _in_front(self) -> tuple[int, ...]:
        """Those who fight for the trick, or who would take it or fight if nothing changed."""
        felt = self._felt
        plays = [Play(seat, card) for seat, card in felt.cards.items()]
        return felt.fighters or tuple(play.seat for play in contenders(plays))

    def _suit_of(self, seat: int) -> str:
        felt = self._felt
        return felt.teams[seat] if felt.teams else felt.cards[seat].suit

    def _piece(self, seat: int) -> Piece:
        felt = self._felt
        is_beaten = seat in felt.out or (self.is_won and seat in self._in_front)
        return Piece(
            seat=seat,
            trick=felt.trick,
            name=self._names[seat],
            look=self._looks[seat],
            card=felt.cards.get(seat),
            team=felt.teams[seat] if felt.teams else "",
            faces=None if seat in felt.added else felt.dice.get(seat),
            meaning=meaning_of_die(felt, seat),
            standing="crowned" if seat in felt.crowned else "out" if is_beaten else "",
            is_awaited=seat in felt.awaited and not felt.is_taken,
        )


def meaning_of_die(felt: Felt, seat: int) -> str:
    """Say what a seat's die does in this throw, as far as the dice so far tell."""
    if seat in felt.added:
        return _("added")
    if not (faces := felt.dice.get(seat)):
        return ""
    if ruling := felt.ruling:
        if ruling.kind is EventKind.ALL_EQUAL:
            return _("all equal")
        if ruling.kind in (EventKind.FOURS_STAYED, EventKind.ONES_STAYED):
            return _("out") if seat in felt.out else _("stays")
        return _("crowns") if seat == ruling.seat else _("no effect")
    if felt.war and felt.war.rank == KING:
        is_highest = faces == max(felt.dice.values())
        return _("highest") if is_highest else _("no effect")
    ones = sum(other[-1:] == (1,) for other in felt.dice.values())
    if ones and faces[-1] in (2, 3, 5):  # a 4 may yet be among most
        return _("no effect")
    if ones > 1 and faces[-1] == 1:
        return _("stays")
    if seat in felt.out and faces[-1] not in (2, 3):
        return _("removed")
    return _(_FACES[faces[-1]])


def _row_length(cards: int, most: int) -> int:
    """How long a row is: all the cards if they fit, and else half of them."""
    return max(cards, 1) if cards <= most else ceil(cards / 2)
