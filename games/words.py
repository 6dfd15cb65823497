"""The game in plain words, in the reader's language. Pages, mail and chat all use these."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

from django.utils import formats, timezone
from django.utils.functional import Promise
from django.utils.translation import get_language, gettext_lazy, gettext_noop, ngettext
from django.utils.translation import gettext as _

from .rules.cards import JACK, KING, QUEEN, Card
from .rules.events import Event, EventKind
from .rules.table import Table

_SUITS = {
    "S": gettext_noop("spades"),
    "H": gettext_noop("hearts"),
    "D": gettext_noop("diamonds"),
    "C": gettext_noop("clubs"),
}
# The selector after each keeps a phone from drawing it as an emoji.
_SIGNS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}
_COURT = {JACK: gettext_noop("jack"), QUEEN: gettext_noop("queen"), KING: gettext_noop("king")}
_WARS = {
    2: gettext_noop("War of twos"),
    3: gettext_noop("War of threes"),
    4: gettext_noop("War of fours"),
    5: gettext_noop("War of fives"),
    6: gettext_noop("War of sixes"),
    7: gettext_noop("War of sevens"),
    8: gettext_noop("War of eights"),
    9: gettext_noop("War of nines"),
    10: gettext_noop("War of tens"),
    JACK: gettext_noop("War of jacks"),
    QUEEN: gettext_noop("War of queens"),
    KING: gettext_noop("King war"),
    None: gettext_noop("Final war"),
}

# What happened, and the § of the rules that made it happen.
_SENTENCES = {
    EventKind.PLAYED: (gettext_noop("%(name)s played the %(card)s."), 0),
    EventKind.WAR_BEGAN: (gettext_noop("%(war)s: %(names)s."), 0),
    EventKind.FINAL_WAR_BEGAN: (gettext_noop("The lead is shared. Final war: %(names)s."), 0),
    EventKind.ROLLED: (gettext_noop("%(name)s rolled %(faces)s."), 0),
    EventKind.FOURS_STAYED: (gettext_noop("Mostly fours, so only the fours stay: %(names)s."), 4),
    EventKind.ALL_EQUAL: (gettext_noop("Everyone rolled %(faces)s, so the war passes on."), 8),
    EventKind.ONES_STAYED: (gettext_noop("Several ones, so only the ones stay: %(names)s."), 1),
    EventKind.LONE_ONE: (gettext_noop("%(name)s rolled the only 1, and crowns the winner."), 1),
    EventKind.REMOVED: (gettext_noop("%(name)s rolled 2 and removed %(names)s."), 2),
    EventKind.THREES_LEFT: (gettext_noop("%(names)s rolled 3 and left the war."), 3),
    EventKind.ADDED: (gettext_noop("%(name)s rolled 5 and added %(names)s."), 5),
    EventKind.NOBODY_TO_ADD: (gettext_noop("%(names)s rolled 5, but there is nobody to add."), 5),
    EventKind.NEW_THROW: (gettext_noop("New throw: %(names)s."), 7),
    EventKind.EMPTIED: (gettext_noop("Nobody is left, so the war passes on."), 8),
    EventKind.LAST_STANDING: (gettext_noop("Last standing: %(names)s."), 7),
    EventKind.KINGS_TIED: (gettext_noop("%(names)s share the highest roll, and throw again."), 9),
    EventKind.HIGHEST_KING: (gettext_noop("%(name)s rolled highest, and crowns a king."), 9),
    EventKind.CROWNED: (gettext_noop("%(name)s crowned %(names)s."), 0),
    EventKind.TRICK_WON: (gettext_noop("A point for %(suit)s: %(name)s played the %(card)s."), 0),
    EventKind.GAME_WON: (gettext_noop("The game is won by %(suit)s!"), 0),
}
_TO_ONESELF = {
    EventKind.REMOVED: gettext_noop("%(name)s rolled 2 and chose to leave the war."),
    EventKind.CROWNED: gettext_noop("%(name)s crowned themselves."),
}

HEADLINES: dict[str, Promise | str] = {
    "play": gettext_lazy("Your turn"),
    "roll": gettext_lazy("A war needs your roll"),
    **dict.fromkeys(("remove", "add", "crown"), gettext_lazy("A war needs your choice")),
}
REQUESTS: dict[str, Promise | str] = {
    "play": gettext_lazy("Play a card."),
    "roll": gettext_lazy("Roll your die."),
    "remove": gettext_lazy("You rolled 2: remove someone from the war."),
    "add": gettext_lazy("You rolled 5: add someone to the war."),
    "crown": gettext_lazy("Crown the winner of the war."),
}
_WAITING = {
    "play": gettext_noop("Waiting for %(names)s to play."),
    "roll": gettext_noop("Waiting for %(names)s to roll."),
    "remove": gettext_noop("%(names)s rolled 2, and must remove someone."),
    "add": gettext_noop("%(names)s rolled 5, and must add someone."),
    "crown": gettext_noop("Waiting for %(names)s to crown the winner."),
}


def suit_name(suit: str) -> str:
    return _(_SUITS[suit])


def suit_sign(suit: str) -> str:
    return _SIGNS[suit]


def card_sign(card: Card) -> str:
    """A card as "9♥"."""
    return card.corner + suit_sign(card.suit)


def card_name(card: Card) -> str:
    rank = _(_COURT[card.rank]) if card.rank in _COURT else card.rank
    return _("%(rank)s of %(suit)s") % {"rank": rank, "suit": suit_name(card.suit)}


def war_name(rank: int | None) -> str:
    return _(_WARS[rank])


def listed(names: Iterable[str], most: int | None = None) -> str:
    """Join names as "Kari, Ola and Åse", or as "Kari, Ola and 3 others" if over `most`."""
    names = list(names)
    if most and len(names) > most:
        names[most - 1 :] = [_("%(n)d others") % {"n": len(names) - most + 1}]
    *others, last = names or [""]
    if not others:
        return last
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}


def waiting_for(action: str, names: Iterable[str]) -> str:
    return _(_WAITING[action]) % {"names": listed(names)}


def sentence(event: Event, names: Sequence[str]) -> str:
    """An event in words. `names` are the seats' names by number."""
    return _sentence(event, tuple(names), get_language())


def room_at(size: int, taken: int, *, grows: bool) -> str:
    """How full a lobby is. One that grows has room for whoever comes."""
    if grows:
        return _("%(n)s seated") % {"n": taken}
    free = size - taken
    return ngettext("%(n)s seat is free", "%(n)s seats are free", free) % {"n": free}


def percent(chance: float) -> int:
    """A chance in per cent. Rounding never makes it a certainty."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def crowned_point(won: Event, crowner: str) -> str:
    """A trick's end, for a table that no longer shows who picked the winner."""
    assert won.card
    values = {"suit": suit_name(won.card.suit), "name": crowner, "card": card_name(won.card)}
    return _("A point for %(suit)s: %(name)s crowned the %(card)s.") % values


@lru_cache(1000)
def _sentence(event: Event, names: tuple[str, ...], language: str) -> str:
    template = _SENTENCES[event.kind][0]
    if event.seats == (event.seat,):
        template = _TO_ONESELF.get(event.kind, template)
    return _(template) % {
        "name": event.seat is not None and names[event.seat],
        "names": listed(names[seat] for seat in event.seats),
        "card": event.card and card_name(event.card),
        "suit": event.suit and suit_name(event.suit),
        "war": event.rank and war_name(event.rank),
        "faces": " → ".join(map(str, event.faces)),
    }


def section(event: Event) -> int:
    """The § of the rules that made an event happen, or 0."""
    return _SENTENCES[event.kind][1]


def score_line(scores: dict[str, int]) -> str:
    points = ", ".join(f"{suit_name(suit)} {points}" for suit, points in scores.items())
    return _("Score: %(points)s.") % {"points": points}


def champions(season: int, names: Sequence[str]) -> str:
    line = ngettext(
        "%(names)s is the champion of season %(n)d!",
        "%(names)s share the title of season %(n)d!",
        len(names),
    )
    return line % {"names": listed(names), "n": season}


def local_time(moment: datetime) -> str:
    """A date and time with its zone, since "in 3 hours" is stale by the time that it is read."""
    return _local_time(moment, timezone.get_current_timezone(), get_language())


@lru_cache(1000)
def _local_time(moment: datetime, zone: tzinfo, language: str) -> str:
    # Translators: a Django date format
    return formats.date_format(timezone.localtime(moment, zone), _("D j M, H:i T"))


def day(moment: datetime) -> str:
    # Translators: a Django date format
    return formats.date_format(timezone.localtime(moment), _("j M Y"))


def short_day(moment: datetime) -> str:
    # Translators: a Django date format
    return formats.date_format(timezone.localtime(moment), _("j M"))


def duration(length: timedelta) -> str:
    if (seconds := length.total_seconds()) < 120:
        return _("%(n)d s") % {"n": seconds}
    if seconds < 7200:
        return _("%(n)d min") % {"n": seconds // 60}
    return _("%(n)d h") % {"n": seconds // 3600}


def roughly(length: timedelta) -> str:
    """A simulated length, rounded so that it promises no more than it can."""
    if length >= timedelta(hours=18):
        days = round(length / timedelta(days=1))
        return ngettext("%(n)d day", "%(n)d days", days) % {"n": days}
    if length >= timedelta(minutes=90):
        hours = round(length / timedelta(hours=1))
        return ngettext("%(n)d hour", "%(n)d hours", hours) % {"n": hours}
    return _("%(n)d minutes") % {"n": 5 * max(round(length / timedelta(minutes=5)), 1)}


def table_name(table: Table) -> str:
    decks = ngettext("%(n)d deck", "%(n)d decks", table.decks) % {"n": table.decks}
    return _("%(teams)d teams of %(size)d, %(decks)s, %(tricks)d tricks") % {
        "teams": len(table.suits),
        "size": table.team_size,
        "decks": decks,
        "tricks": table.tricks,
    }


def house_rules(table: Table) -> list[str]:
    """The labels of the rules by which a table differs from the usual."""
    return [_(rule.label) for rule in table.house_rules]
