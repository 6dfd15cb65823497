"""A finished game's highlights in words, each deed under the name of whoever really did it."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.models import Move
from games.rules.cards import Card
from games.rules.state import GameState
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster
from games.story.choosing import highlights_of
from games.story.highlight import Highlight, Kind
from games.story.rounds import Deed

_MOST_TRICKS_LISTED = 4
_MOST_NAMES = 3

_OWN_GOAL = gettext_noop("Own goal")
_FREAK_THROW = gettext_noop("Freak throw")
_FOR_THE_GAME = gettext_noop("All or nothing")
_WORDS = {
    Kind.COMEBACK: (
        gettext_noop("The comeback"),
        gettext_noop(
            "It began with %(name)s’s %(card)s, and %(suit)s took %(n)d of the last %(all)d."
        ),
    ),
    Kind.LEAD_LOST: (
        gettext_noop("The lead that slipped"),
        gettext_noop("%(suit)s led %(n)d–%(all)d here, and never scored again."),
    ),
    Kind.STREAK: (
        gettext_noop("On a roll"),
        gettext_noop("%(name)s made it %(n)d in a row for %(suit)s with %(card)s."),
    ),
    Kind.CLINCHER: (
        gettext_noop("Out of reach"),
        gettext_noop(
            "%(name)s settled it for %(suit)s with %(card)s, %(n)d tricks before the end."
        ),
    ),
    Kind.EQUALISER: (
        gettext_noop("The equaliser"),
        gettext_noop("%(name)s won with %(card)s, and took %(suit)s into the final war."),
    ),
    Kind.NEAR_MISS: (
        gettext_noop("So close"),
        gettext_noop("%(suit)s would have drawn level with %(card)s, but it lost the %(war)s."),
    ),
    Kind.TOP_SCORER: (
        gettext_noop("Top scorer"),
        gettext_noop("%(name)s played %(n)d of the team’s %(all)d winning cards."),
    ),
    Kind.DECISIVE_WAR: (
        gettext_noop("The decisive war"),
        gettext_noop("%(name)s won the %(war)s with %(card)s, and put %(suit)s ahead for good."),
    ),
    Kind.DECISIVE_CARD: (
        gettext_noop("The decisive card"),
        gettext_noop("%(name)s put %(suit)s ahead for good with %(card)s, and no die was rolled."),
    ),
    Kind.FINAL_CROWN: (
        _FOR_THE_GAME,
        gettext_noop("%(name)s rolled the only 1, and crowned %(suit)s the winners."),
    ),
    Kind.FINAL_STAND: (
        _FOR_THE_GAME,
        gettext_noop("With only %(name)s left standing, %(suit)s took the game."),
    ),
    Kind.DECISIVE_OWN_GOAL: (
        gettext_noop("The decisive own goal"),
        gettext_noop("%(name)s was on %(rival)s, but put %(suit)s ahead for good with %(card)s."),
    ),
    Kind.OWN_GOALS: (
        gettext_noop("Own goals"),
        gettext_noop("%(name)s was on %(rival)s, but won tricks %(tricks)s for %(suit)s."),
    ),
    Kind.OWN_CROWN: (
        _OWN_GOAL,
        gettext_noop("%(name)s could have crowned their own %(rival)s, and chose %(card)s."),
    ),
    Kind.GAME_GIVEN_AWAY: (
        _OWN_GOAL,
        gettext_noop("%(name)s could have won it all for %(rival)s, and crowned %(suit)s."),
    ),
    Kind.KINGMAKER: (
        gettext_noop("The kingmaker"),
        gettext_noop(
            "%(name)s crowned %(suit)s over %(rival)s, who would miss that point in the end."
        ),
    ),
    Kind.SIXES: (_FREAK_THROW, gettext_noop("%(name)s rolled %(n)d sixes in a row.")),
    Kind.SAME_DICE: (
        _FREAK_THROW,
        gettext_noop("%(n)d dice were thrown, and every one of them showed %(all)d."),
    ),
    Kind.LONG_WAR: (
        gettext_noop("The endless trick"),
        gettext_noop("It took %(n)d throws before %(name)s won with %(card)s."),
    ),
    Kind.BIG_WAR: (
        gettext_noop("The brawl"),
        gettext_noop("%(n)d players piled into a %(war)s, and %(name)s came out on top."),
    ),
    Kind.GATECRASHER: (
        gettext_noop("The gatecrasher"),
        gettext_noop("%(other)s dragged %(name)s into a %(war)s, and a mere %(card)s won it."),
    ),
    Kind.GIANT_KILLER: (
        gettext_noop("The giant-killer"),
        gettext_noop("%(other)s played a king, and saw %(name)s take the trick with %(card)s."),
    ),
}
# In the last trick, nobody has a choice of card, and a lead is the game.
_IN_THE_LAST_TRICK = {
    Kind.DECISIVE_WAR: gettext_noop(
        "%(name)s won the %(war)s with %(card)s, and with it the game."
    ),
    Kind.DECISIVE_CARD: gettext_noop(
        "%(name)s had kept %(card)s, and it won the game without a war."
    ),
    Kind.DECISIVE_OWN_GOAL: gettext_noop(
        "%(name)s was on %(rival)s, but was left holding %(card)s, which won it for %(suit)s."
    ),
}
_UNBROKEN_COMEBACK = gettext_noop(
    "It began with %(name)s’s %(card)s, and %(suit)s took all of the last %(n)d."
)
_OPPONENTS_EQUALISER = gettext_noop(
    "%(name)s was on %(rival)s, but took %(suit)s into the final war with %(card)s."
)
_MANY_OWN_GOALS = gettext_noop(
    "%(name)s was on %(rival)s, but played %(n)d of the %(all)d winning cards for %(suit)s."
)


class ToldHighlight(NamedTuple):
    title: str
    place: str  # its trick, or the final war
    text: str
    card: Card | None  # a card to show beside it, or else
    face: int  # a die
    replay_at: int


def told_highlights(
    state: GameState, log: Sequence[LoggedEvent], roster: Roster
) -> list[ToldHighlight]:
    stood_in = {logged.move for logged in log if logged.by == Move.By.STAND_IN}
    found = highlights_of(state, ((logged.move, logged.trick, logged.event) for logged in log))
    return [tell(highlight, state, roster, stood_in) for highlight in found]


def tell(
    highlight: Highlight, state: GameState, roster: Roster, stood_in: Collection[int] = ()
) -> ToldHighlight:
    """Put a highlight into words. `stood_in` are the moves that a stand-in made."""
    trick = highlight.round.number
    is_final_war = trick == len(state.tricks)
    title = _WORDS[highlight.kind][0]
    sentence = _sentence_for(highlight, is_last_trick=trick == len(state.tricks) - 1)
    if highlight.kind is Kind.FINAL_STAND:
        stood_in = ()  # to be left standing is nobody's move
    text = _(sentence) % {
        "name": _doers(highlight.deeds, roster, stood_in),
        "other": _doers(filter(None, [highlight.other]), roster, stood_in),
        "suit": highlight.suit and words.suit_name(highlight.suit),
        "rival": highlight.rival and words.suit_name(highlight.rival),
        "card": highlight.card and words.card_sign(highlight.card),
        "war": words.war_name(highlight.round.rank).lower(),
        "tricks": words.listed(str(number + 1) for number in highlight.tricks),
        "n": highlight.number,
        "all": highlight.total,
    }
    face = {Kind.SIXES: 6, Kind.SAME_DICE: highlight.total}.get(highlight.kind, 0)
    if is_final_war and not face:
        face = 1 if highlight.round.crowning else highlight.round.throws[-1][-1].faces[-1]
    return ToldHighlight(
        title=_(title),
        place=words.war_name(None) if is_final_war else _("Trick %(n)d") % {"n": trick + 1},
        # A name is written as its owner writes it.
        text=capfirst(text) if _(sentence).startswith("%(suit)s") else text,
        card=None if face else highlight.card or state.tricks[trick].winner.card,
        face=face,
        replay_at=highlight.ends_at,
    )


def _sentence_for(highlight: Highlight, *, is_last_trick: bool) -> str:
    kind = highlight.kind
    if is_last_trick and kind in _IN_THE_LAST_TRICK:
        return _IN_THE_LAST_TRICK[kind]
    if kind is Kind.OWN_GOALS and highlight.number > _MOST_TRICKS_LISTED:
        return _MANY_OWN_GOALS
    if kind is Kind.COMEBACK and highlight.number == highlight.total:
        return _UNBROKEN_COMEBACK
    if kind is Kind.EQUALISER and highlight.rival:
        return _OPPONENTS_EQUALISER
    return _WORDS[kind][1]


def _doers(deeds: Iterable[Deed], roster: Roster, stood_in: Collection[int]) -> str:
    names = []
    for seat, move in deeds:
        name = roster.at(move)[seat]
        names.append(_("%(name)s’s stand-in") % {"name": name} if move in stood_in else name)
    names = list(dict.fromkeys(names))
    return words.listed(names, _MOST_NAMES)
