"""The lessons: each idea of the game in one line, for the first time that a player meets it.

A frame names the ideas that it shows. A reader's page holds the lessons that they have yet to have,
and `js/table/lessons.js` shows each with the first frame that calls for it.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.rules.cards import KING
from games.rules.events import EventKind
from games.rules.view import SeatView
from games.selectors.felt import Felt

LESSONS = {
    "trick": gettext_noop("The highest card scores for its own suit, not its player."),
    "war": gettext_noop("Equal ranks make a war. It beats all single cards, and dice decide it."),
    "kings": gettext_noop("In a war of kings, the highest roll simply picks the winner."),
    "6": gettext_noop("A 6 is rolled again at once."),
    "1": gettext_noop("The only 1 picks the card that wins. Other dice don’t count."),
    "ones": gettext_noop("If several roll 1, only they stay in the war, and roll again."),
    "2": gettext_noop("Whoever rolls a 2 removes a card from the war."),
    "3": gettext_noop("Whoever rolls a 3 is out of the war."),
    "4": gettext_noop("Whoever rolls a 4 stays in the war."),
    "fours": gettext_noop("If most roll 4, only they stay in the war, and roll again."),
    "5": gettext_noop("Whoever rolls a 5 adds another card to the war."),
    "own_goal": gettext_noop("Your card won, but the point goes to its suit, a rival."),
}
# A die is explained when it takes effect, since until then another may overrule it.
_OF_DICE = {
    EventKind.LONE_ONE: "1",
    EventKind.ONES_STAYED: "ones",
    EventKind.REMOVED: "2",
    EventKind.THREES_LEFT: "3",
    EventKind.FOURS_STAYED: "fours",
    EventKind.ADDED: "5",
}


class Lesson(NamedTuple):
    name: str
    text: str
    called_for_by: tuple[str, ...]
    is_due: bool  # by the frame that the page is drawn with


def ideas_of(felt: Felt) -> tuple[str, ...]:
    """What there is to learn from this moment. A point names its seat and suit."""
    event = felt.event
    if event is None:
        return () if felt.teams else ("trick",)
    is_of_kings = bool(felt.war and felt.war.rank == KING)
    match event.kind:
        case EventKind.PLAYED:
            return ("trick",)
        case EventKind.WAR_BEGAN:
            return ("war", "kings") if is_of_kings else ("war",)
        case EventKind.ROLLED if is_of_kings:
            return ("kings",)
        case EventKind.ROLLED:
            return ("6",) if 6 in event.faces else ()
        case EventKind.REMOVED | EventKind.THREES_LEFT | EventKind.ADDED:
            stays = any(
                dice[-1:] == (4,) for seat, dice in felt.dice.items() if seat not in felt.out
            )
            return (_OF_DICE[event.kind], "4") if stays else (_OF_DICE[event.kind],)
        case EventKind.TRICK_WON:
            return (f"point-{event.seat}-{event.suit}",)
    return (_OF_DICE[event.kind],) if event.kind in _OF_DICE else ()


def lessons_for(view: SeatView, learned: Collection[str], felt: Felt) -> list[Lesson]:
    """The lessons that this seat's player has yet to have."""
    assert view.suit
    own_goals = tuple(f"point-{view.seat}-{suit}" for suit in view.table.suits if suit != view.suit)
    ideas = set(ideas_of(felt))
    lessons: list[Lesson] = []
    for name in LESSONS:
        if name not in learned:
            called_for_by = own_goals if name == "own_goal" else (name,)
            is_due = not ideas.isdisjoint(called_for_by) and not any(one.is_due for one in lessons)
            lessons.append(Lesson(name, _(LESSONS[name]), called_for_by, is_due))
    return lessons
