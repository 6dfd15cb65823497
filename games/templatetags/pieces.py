"""Cards, suits and dice. They are drawn often, so each is built once for each language."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import words
from games.rules.cards import CARDS, JACK, Card

register = template.Library()
register.filter(words.suit_name)
register.filter(words.card_name)
register.filter(words.local_time)
register.filter(words.table_name)
register.filter(words.house_rules)
register.filter(words.listed)
register.filter(words.day)
register.filter(words.duration)


@register.filter
def card(value: Card | str) -> SafeString:
    return _card(CARDS[value] if isinstance(value, str) else value, get_language())


@register.filter
def cards(hand: Iterable[Card]) -> SafeString:
    language = get_language()
    return SafeString("".join(_card(held, language) for held in hand))


@register.filter
def team_card(suit: str) -> SafeString:
    return _face(suit, "A", words.suit_name(suit), "")


@register.filter
def suit(value: str) -> SafeString:
    return _suit(value, get_language())


@register.filter
def die(face: int | str) -> SafeString:
    """Face 0 is a die that has not been rolled."""
    return _die(int(face), get_language())


@cache
def _card(value: Card, language: str) -> SafeString:
    figure = f"#court-{value.corner}" if value.rank >= JACK else ""
    return _face(value.suit, value.corner, words.card_name(value), figure)


def _face(suit: str, corner: str, name: str, figure: str) -> SafeString:
    return format_html(
        '<span class="card {0}" role="img" aria-label="{1}"><b>{2}</b>'
        '<svg class="pip"><use href="#suit-{0}"/></svg><svg class="figure"><use href="{3}"/></svg>'
        "</span>",
        suit,
        name,
        corner,
        figure or f"#suit-{suit}",
    )


@cache
def _suit(value: str, language: str) -> SafeString:
    sign = '<svg class="suit {0}" role="img" aria-label="{1}"><use href="#suit-{0}"/></svg>'
    return format_html(sign, value, words.suit_name(value))


@cache
def _die(face: int, language: str) -> SafeString:
    name = _("die showing %(face)d") % {"face": face} if face else _("die not yet rolled")
    drawing = '<svg class="die face-{0}" role="img" aria-label="{1}"><use href="#die-{0}"/></svg>'
    return format_html(drawing, face, name)
