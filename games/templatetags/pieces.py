"""Drawing cards, suits, dice and players' looks, and putting the game's values into words."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games import words
from games.looks import Look, default_look
from games.presenters.lobby.look_picker import LookPicker
from games.rules.cards import CARDS, JACK, Card

from .drawing import draw_cached

register = template.Library()
register.filter(words.suit_name)
register.filter(words.card_name)
register.filter(words.local_time)
register.filter(words.table_name)
register.filter(words.house_rules)
register.filter(words.listed)
register.filter(words.day)
register.filter(words.duration)
register.filter(words.roughly)
register.filter(default_look)


@register.filter
def card(value: Card | str) -> SafeString:
    held = CARDS[value] if isinstance(value, str) else value
    return draw_cached(
        "card", card=held, suit=held.suit, corner=held.corner, is_court=held.rank >= JACK
    )


@register.filter
def short_card(held: Card) -> SafeString:
    return draw_cached("short_card", card=held)


@register.filter
def cards(hand: Iterable[Card]) -> SafeString:
    return SafeString("".join(map(card, hand)))


@register.filter
def team_card(suit: str) -> SafeString:
    """The ace that stands for a team."""
    return draw_cached("card", suit=suit, corner="A")


@register.filter
def suit(value: str) -> SafeString:
    return draw_cached("suit", suit=value)


@register.filter
def die(face: int | str) -> SafeString:
    """A die that shows this face, or with 0 one that is yet to be rolled."""
    return draw_cached("die", face=int(face))


@register.filter
def emblem(look: Look) -> SafeString:
    return draw_cached("emblem", look=look)


@register.simple_tag
def look_picker(mine: Look, taken: frozenset[Look] = frozenset()) -> SafeString:
    """The buttons that change a look, for a form to wrap."""
    return draw_cached("look_picker", picker=LookPicker(mine, taken))
