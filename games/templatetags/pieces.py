"""Drawing cards, suits, dice and players' looks, and putting the game's values into words."""

from django import template
from django.utils.safestring import SafeString

from games import words
from games.looks import Look, default_look
from games.presenters.drawing import draw
from games.presenters.lobby.look_picker import LookPicker
from games.rules.cards import CARDS, JACK, Card

register = template.Library()
register.filter(words.suit_name)
register.filter(words.card_name)
register.filter(words.local_time)
register.filter(words.table_name)
register.filter(words.house_rules)
register.filter(words.listed)
register.filter(words.day)
register.filter(words.short_day)
register.filter(words.duration)
register.filter(words.roughly)
register.filter(default_look)


@register.filter
def card(value: Card | str) -> SafeString:
    held = CARDS[value] if isinstance(value, str) else value
    return draw("card", card=held, suit=held.suit, corner=held.corner, is_court=held.rank >= JACK)


@register.filter
def short_card(held: Card) -> SafeString:
    return draw("short_card", card=held)


@register.filter
def team_card(suit: str) -> SafeString:
    """The ace that stands for a team."""
    return draw("card", suit=suit, corner="A")


@register.filter
def suit(value: str) -> SafeString:
    return draw("suit", suit=value)


@register.filter
def die(face: int | str) -> SafeString:
    """A die that shows this face, or with 0 one that is yet to be rolled."""
    return draw("die", face=int(face))


@register.filter
def emblem(look: Look) -> SafeString:
    return draw("emblem", look=look)


@register.simple_tag
def look_picker(mine: Look, taken: frozenset[Look] = frozenset()) -> SafeString:
    """The buttons that change a look, for a form to wrap."""
    return draw("look_picker", picker=LookPicker(mine, taken))
