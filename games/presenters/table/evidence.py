"""A seat's most telling deeds, in words. The conclusion is left to the player."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games import words
from games.deduction.tells import Tell, TellKind

MOST_LINES = 4
_MOST_TRICKS_NAMED = 4

_SENTENCES = {
    TellKind.TOOK: gettext_noop("Took the point for %(suit)s %(when)s."),
    TellKind.FOUGHT: gettext_noop("Played %(suit)s into a war %(when)s."),
    TellKind.MATCHED: gettext_noop("Got %(suit)s into a war by matching a rank %(when)s."),
    TellKind.JOINED: gettext_noop("Joined %(suit)s’ war %(when)s."),
    TellKind.TOPPED: gettext_noop("Spoiled %(suit)s’ war with a higher one %(when)s."),
    TellKind.BID: gettext_noop("Played high for %(suit)s %(when)s."),
    TellKind.THREW: gettext_noop("Threw away %(suit)s %(when)s."),
    TellKind.CROWNED: gettext_noop("Crowned %(suit)s %(when)s."),
    TellKind.ADDED: gettext_noop("Added %(suit)s to a war %(when)s."),
    TellKind.REMOVED: gettext_noop("Removed %(suit)s from a war %(when)s."),
}


class EvidenceLine(NamedTuple):
    suit: str
    helped: bool
    text: str


def evidence_against(
    seat: int, tells: Iterable[Tell], known_suit: str | None
) -> list[EvidenceLine]:
    """The seat's weightiest tells. Those about the reader's own suit can't place a rival."""
    alike = defaultdict(list)
    for tell in tells:
        if tell.seat == seat and tell.suit != known_suit:
            alike[tell.kind, tell.suit].append(tell)
    groups = sorted(alike.values(), key=lambda group: -abs(sum(tell.weight for tell in group)))
    return [
        EvidenceLine(group[0].suit, group[0].weight > 0, in_words(group))
        for group in groups[:MOST_LINES]
    ]


def in_words(alike: Sequence[Tell]) -> str:
    """One sentence for tells of one kind and suit."""
    tricks = sorted({tell.trick + 1 for tell in alike})
    if len(tricks) > _MOST_TRICKS_NAMED:
        when = _("in %(n)d tricks") % {"n": len(tricks)}
    else:
        when = ngettext("in trick %(numbers)s", "in tricks %(numbers)s", len(tricks)) % {
            "numbers": words.listed(map(str, tricks))
        }
    return _(_SENTENCES[alike[0].kind]) % {"suit": words.suit_name(alike[0].suit), "when": when}
