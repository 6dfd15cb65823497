"""The tells: what a seat has done in public that helps or hurts a suit."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from math import log
from typing import NamedTuple

from games.rules.moves import Action, SeatMove
from games.rules.trick import Play, contenders
from games.rules.view import SeatView

LOWEST_HIGH_RANK = 9
USUAL_HAND = 12


class TellKind(StrEnum):
    """What was done with, for or to a suit."""

    TOOK = auto()  # the trick, as the last to play
    FOUGHT = auto()  # with its card, in the highest war
    MATCHED = auto()  # its lone card, which took that into the highest war
    JOINED = auto()  # the highest war, which it was in, with another suit
    TOPPED = auto()  # its war, with a higher one
    BID = auto()  # with a high card of it, which could yet take the trick
    THREW = auto()  # a card of it away
    CROWNED = auto()
    ADDED = auto()
    REMOVED = auto()


# How much each adds to the log-odds that the seat plays for that suit: `./test bench reader fit`.
WEIGHTS = {
    TellKind.TOOK: 2.5,
    TellKind.FOUGHT: 2.2,
    TellKind.MATCHED: 2.3,
    TellKind.JOINED: 1.1,
    TellKind.TOPPED: -2.5,
    TellKind.BID: 1.4,
    TellKind.THREW: -0.7,
    TellKind.CROWNED: 1.9,
    TellKind.ADDED: 2.2,
    TellKind.REMOVED: -2.3,
}
_OF_CHOICES = {
    Action.CROWN: TellKind.CROWNED,
    Action.ADD: TellKind.ADDED,
    Action.REMOVE: TellKind.REMOVED,
}
IN_WARS = frozenset(_OF_CHOICES.values())


class Tell(NamedTuple):
    seat: int
    trick: int
    kind: TellKind
    suit: str
    freedom: float = 1  # less for a card from a small hand, which left little choice

    @property
    def weight(self) -> float:
        return WEIGHTS[self.kind] * self.freedom


def tells_in(view: SeatView) -> list[Tell]:
    """All the tells so far. They are the same in every seat's view."""
    tricks = [(trick.plays, trick.choices) for trick in view.tricks]
    if view.plays:
        tricks.append((view.plays, view.choices))
    tells: list[Tell] = []
    for number, (plays, choices) in enumerate(tricks):
        freedom = log(min(view.table.tricks - number, USUAL_HAND), USUAL_HAND)
        for place, play in enumerate(plays if freedom else ()):
            told = _of_card(plays[:place], play, is_last=place + 1 == view.table.seats)
            tells += (Tell(play.seat, number, kind, suit, freedom) for kind, suit in told)
        tells += _of_choices(number, plays, choices)
    # A low card that took its trick after all was not thrown away.
    won = {(trick.winner.seat, number) for number, trick in enumerate(view.tricks)}
    return [
        one for one in tells if one.kind is not TellKind.THREW or (one.seat, one.trick) not in won
    ]


def _of_card(down: Sequence[Play], play: Play, *, is_last: bool) -> Iterator[tuple[TellKind, str]]:
    card = play.card
    before, after = contenders(down), contenders([*down, play])
    if play not in after:
        yield TellKind.THREW, card.suit
    elif len(after) == 1:
        unopposed = TellKind.BID if card.rank >= LOWEST_HIGH_RANK else TellKind.THREW
        yield TellKind.TOOK if is_last else unopposed, card.suit
    else:
        yield TellKind.FOUGHT, card.suit
        others = _suits_of(after) - {card.suit}
        kind = TellKind.MATCHED if len(after) == 2 else TellKind.JOINED
        yield from ((kind, suit) for suit in sorted(others))
        if len(before) > 1:
            topped = _suits_of(before) - _suits_of(after)
            yield from ((TellKind.TOPPED, suit) for suit in sorted(topped))


def _of_choices(trick: int, plays: Sequence[Play], choices: Sequence[SeatMove]) -> Iterator[Tell]:
    cards = dict(plays)
    for seat, action, target in choices:
        assert isinstance(target, int)
        card = cards[target]
        of_its_rank = _suits_of([play for play in plays if play.card.rank == card.rank])
        was_added = any(choice.action is Action.ADD for choice in choices)
        # In a war within one suit, there was nothing to choose between.
        if was_added or len(of_its_rank) > 1:
            yield Tell(seat, trick, _OF_CHOICES[action], card.suit)


def _suits_of(plays: Sequence[Play]) -> set[str]:
    return {play.card.suit for play in plays}
