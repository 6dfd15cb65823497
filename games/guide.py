"""The guided first game: a stacked deal and loaded dice, played on the real rules."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext_noop

from .rules.cards import Card, parse_card
from .rules.deal import Deal
from .rules.moves import Action, SeatMove
from .rules.table import Table

NAMES = ("Ola", "Kari", "Nils", "Åse")
LEARNER = 0


class GuideStep(NamedTuple):
    """The others' moves in `before`, then the table's `lessons` and the text, then the answer."""

    before: str
    lessons: str
    text: str
    answer: str = ""


STEPS = (
    GuideStep("", "", gettext_noop("You play as Ola, and only you see the mask on Nils.")),
    GuideStep(
        "1 play 4S, 2 play 7H, 3 play 9S", "trick", gettext_noop("Play your queen."), "0 play QH"
    ),
    GuideStep(
        "", "", gettext_noop("The winner leads. See what your king of spades does."), "0 play KS"
    ),
    GuideStep(
        "1 play 3S, 2 play 5H, 3 play JH",
        "own_goal",
        gettext_noop("Now lead your 8 of hearts."),
        "0 play 8H",
    ),
    GuideStep(
        "1 play KS, 2 play 2H, 3 play 8S, 3 roll 4", "war", gettext_noop("Roll."), "0 roll 6 1"
    ),
    GuideStep("", "6 1", gettext_noop("Pick your heart."), "0 crown 0"),
    GuideStep(
        "0 play 10H, 1 play 10S, 2 play 6H, 3 play 10S, 1 roll 4, 3 roll 3, 0 roll 5",
        "3 5",
        gettext_noop("Nils has a heart: add him."),
        "0 add 2",
    ),
    GuideStep("1 roll 4, 2 roll 3, 0 roll 2", "4 2", gettext_noop("Remove Kari."), "0 remove 1"),
    GuideStep(
        "", "", gettext_noop("That is the game. The table explains the rest as you meet it.")
    ),
)
LAST_STEP = len(STEPS) - 1


def answer_at(step: int) -> SeatMove | None:
    """The move that this step asks the learner to make, if any."""
    return next(iter(read_moves(STEPS[step].answer)), None)


def moves_before(step: int) -> list[SeatMove]:
    """Everything that has been done when this step's text is shown."""
    parts = [part for done in STEPS[:step] for part in (done.before, done.answer)]
    return [move for part in (*parts, STEPS[step].before) for move in read_moves(part)]


def read_moves(text: str) -> list[SeatMove]:
    """Read moves written as "1 play 4S, 2 roll 6 1"."""
    moves = []
    for seat, name, *values in (entry.split() for entry in text.split(",") if entry):
        action = Action(name)
        if action is Action.PLAY:
            moves.append(SeatMove(int(seat), action, parse_card(values[0])))
        elif action is Action.ROLL:
            moves.append(SeatMove(int(seat), action, tuple(map(int, values))))
        else:
            moves.append(SeatMove(int(seat), action, int(values[0])))
    return moves


@cache
def deal() -> Deal:
    """The stacked deal: each hand has the cards that the steps play, and a share of the rest."""
    table = Table("SH", team_size=2, decks=2)
    hands: list[list[Card]] = [[] for _ in range(table.seats)]
    rest = table.pack()
    for seat, _action, card in moves_before(LAST_STEP):
        if isinstance(card, Card):
            hands[seat].append(card)
            rest.remove(card)
    for seat, hand in enumerate(hands):
        hand += rest[seat :: table.seats]
    return Deal(table, LEARNER, ("H", "S", "H", "S"), tuple(map(tuple, hands)))
