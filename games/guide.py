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


class Lesson(NamedTuple):
    """One step: the others' moves in `before`, then the text, and then the learner's answer."""

    before: str
    text: str
    answer: str = ""


LESSONS = (
    Lesson(
        "",
        gettext_noop(
            "You play as Ola. Your secret suit is hearts, and Nils is your partner: "
            "only you see the mask beside him. "
            "You two win if hearts take the most tricks."
        ),
    ),
    Lesson(
        "1 play 4S, 2 play 7H, 3 play 9S",
        gettext_noop(
            "Everyone plays one card, any card. When all ranks differ, the highest wins. "
            "Pick your queen of hearts, and play it."
        ),
        "0 play QH",
    ),
    Lesson(
        "",
        gettext_noop(
            "A point for hearts, and the winner leads. You hold spades too, and those can only "
            "help the others. Get rid of the 2 of spades."
        ),
        "0 play 2S",
    ),
    Lesson(
        "1 play 3S, 2 play 5H, 3 play JH",
        gettext_noop(
            "Åse won that trick, but with a heart, so the point is yours. "
            "It is the suit that scores, never the player."
        ),
    ),
    Lesson(
        "3 play 8S",
        gettext_noop("Two cards of the same rank start a war. Match Åse’s 8 with your own."),
        "0 play 8H",
    ),
    Lesson(
        "1 play KS, 2 play 2H, 3 roll 4",
        gettext_noop(
            "War! Single cards no longer count, not even Kari’s king. "
            "Everyone in the war rolls a die."
        ),
        "0 roll 6 1",
    ),
    Lesson(
        "",
        gettext_noop(
            "A 6 is always rolled again, and then you got the only 1. "
            "That lets you crown the winner. Crown your own heart."
        ),
        "0 crown 0",
    ),
    Lesson(
        "",
        gettext_noop("Three points. Most tricks end in a war. Lead your 10 of hearts."),
        "0 play 10H",
    ),
    Lesson(
        "1 play 10S, 2 play 6H, 3 play 10S, 1 roll 4, 3 roll 2",
        gettext_noop("Two spades against your heart. Roll, and hope for a 4 like Kari’s."),
        "0 roll 4",
    ),
    Lesson(
        "1 roll 4",
        gettext_noop(
            "When most of the dice show 4, everyone else is out, so Åse is gone. "
            "You and Kari throw again."
        ),
        "0 roll 5",
    ),
    Lesson(
        "",
        gettext_noop(
            "A 5 must add someone to the war, who fights for the card that they played. "
            "Nils has a heart on the table: add him."
        ),
        "0 add 2",
    ),
    Lesson(
        "1 roll 4, 2 roll 3",
        gettext_noop("Now there are two hearts against one spade. Roll again."),
        "0 roll 2",
    ),
    Lesson("", gettext_noop("A 2 removes someone from the war. Remove Kari."), "0 remove 1"),
    Lesson(
        "",
        gettext_noop(
            "Nils had rolled a 3, and a 3 leaves the war. So you were the last one standing. "
            "Now lead your 3 of hearts."
        ),
        "0 play 3H",
    ),
    Lesson(
        "1 play 6S, 2 play 3H, 3 play 6S",
        gettext_noop("Two wars in one trick. Only the highest is fought, and that is the sixes."),
    ),
    Lesson(
        "1 roll 2, 3 roll 2",
        gettext_noop(
            "They rolled the same, so both are out, and the war passes on to the next: "
            "your threes. Roll!"
        ),
        "0 roll 3",
    ),
    Lesson(
        "2 roll 4, 2 play 4H, 3 play KS",
        gettext_noop(
            "Nils took that one for hearts. Now Åse has played a king. Answer with yours."
        ),
        "0 play KH",
    ),
    Lesson(
        "1 play 7S, 3 roll 5",
        gettext_noop("In a king war the faces have no powers. The highest roll wins, even a 6."),
        "0 roll 6",
    ),
    Lesson("", gettext_noop("The highest roller crowns one of the kings."), "0 crown 0"),
    Lesson(
        "",
        gettext_noop(
            "Six points of twelve, so one more wins the game. We play your low cards for you now: "
            "watch what spades do, or skip ahead."
        ),
    ),
    Lesson(
        "0 play 2H, 1 play QS, 2 play 4H, 3 play 5S, 1 play JS, 2 play 5H, 3 play 2S, 0 play 6H, "
        "1 play 3S, 2 play 7H, 3 play QS, 0 play 8H, 3 play JS, 0 play 4S, 1 play 7S, 2 play 9H, "
        "3 play 9S",
        gettext_noop("Spades took four in a row. You hold the last king: end it."),
        "0 play KH",
    ),
    Lesson(
        "1 play 8S, 2 play 10H",
        gettext_noop("Hearts can’t be caught. After the last trick, everyone shows their team."),
        "0 play QH",
    ),
    Lesson(
        "1 play 5S, 2 play JH, 3 play 9H",
        gettext_noop(
            "You and Nils won! With eight players there are four suits, and you have to guess who "
            "is with whom from the cards that they help. Ready for a real table?"
        ),
    ),
)


LAST_STEP = len(LESSONS) - 1


def answer_at(step: int) -> SeatMove | None:
    """The move that this lesson asks the learner to make, if any."""
    return next(iter(read_moves(LESSONS[step].answer)), None)


def moves_before(step: int) -> list[SeatMove]:
    """Everything that has been done when this lesson's text is shown."""
    parts = [part for lesson in LESSONS[:step] for part in (lesson.before, lesson.answer)]
    return [move for part in (*parts, LESSONS[step].before) for move in read_moves(part)]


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
    """The stacked deal: each hand has the cards that the lessons play."""
    table = Table("SH", team_size=2, decks=2)
    moves = moves_before(LAST_STEP)
    played = [(seat, card) for seat, _action, card in moves if isinstance(card, Card)]
    hands = (tuple(card for by, card in played if by == seat) for seat in range(table.seats))
    return Deal(table, LEARNER, ("H", "S", "H", "S"), tuple(hands))
