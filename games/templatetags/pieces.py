"""Drawing cards, suits, dice and players' looks, and putting the game's values into words.

A page can have hundreds of these small pieces, and a template for each would double its time.
"""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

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
register.filter(words.roughly)
register.filter(default_look)


_CARD = (
    '<span class="card {suit} rank-{corner}" role="img" aria-label="{name}">'
    '<svg viewBox="0 0 100 136"><use href="#suit-{suit}" x="6" y="46" width="35" height="35" />'
    '{face}</svg><b translate="no">{corner}</b></span>'
)
_PIP = '<use href="#suit-{}" x="41" y="73" width="56" height="56" />'
_COURT = (
    '<use href="{}#{}" />'
    '<use href="#suit-{}" x="49" y="93" width="40" height="40" class="on-robe" />'
)
_SIGN = '<svg class="{}" role="img" aria-label="{}"><use href="#{}" /></svg>'
_DECORATION = '<svg class="{}" aria-hidden="true"><use href="{}#{}" /></svg>'


@register.filter
def card(value: Card | str) -> SafeString:
    held = CARDS[value] if isinstance(value, str) else value
    if held.rank >= JACK:
        face = format_html(_COURT, static("drawings/cards.svg"), held.corner, held.suit)
    else:
        face = format_html(_PIP, held.suit)
    name = words.card_name(held)
    return format_html(_CARD, suit=held.suit, corner=held.corner, name=name, face=face)


@register.filter
def team_card(suit: str) -> SafeString:
    """The ace that stands for a team."""
    face = format_html(_PIP, suit)
    return format_html(_CARD, suit=suit, corner="A", name=words.suit_name(suit), face=face)


@register.filter
def short_card(held: Card) -> SafeString:
    """A card in a line of text."""
    return format_html('<span class="short-card">{}<b>{}</b></span>', suit(held.suit), held.corner)


@register.filter
def suit(value: str) -> SafeString:
    return format_html(_SIGN, f"suit {value}", words.suit_name(value), f"suit-{value}")


@register.filter
def die(face: int | str) -> SafeString:
    """A die that shows this face, or with 0 one that is yet to be rolled."""
    name = _("die showing %(face)s") % {"face": face} if int(face) else _("die not yet rolled")
    return format_html(_SIGN, f"die face-{face}", name, f"die-{face}")


@register.filter
def emblem(look: Look) -> SafeString:
    """A player's badge. It only decorates, so their name must stand beside it."""
    drawings = static("drawings/emblems.svg")
    return format_html(_DECORATION, f"emblem colour-{look.colour}", drawings, look.emblem)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A sign from `drawings/icons.svg`. It only decorates, so a word must stand beside it."""
    return format_html(_DECORATION, "icon", static("drawings/icons.svg"), name)


@register.simple_tag
def look_picker(mine: Look, taken: frozenset[Look] = frozenset()) -> SafeString:
    """The buttons that change a look, for a form to wrap."""
    return draw("look_picker", picker=LookPicker(mine, taken))
