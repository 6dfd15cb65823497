"""The colour and the emblem that a player is known by. None of them hints at a suit."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Colour(models.TextChoices):
    PEACH = "peach", _("Peach")
    SKY = "sky", _("Sky")
    LEMON = "lemon", _("Lemon")
    LILAC = "lilac", _("Lilac")
    MINT = "mint", _("Mint")
    ROSE = "rose", _("Rose")
    LIME = "lime", _("Lime")
    SAND = "sand", _("Sand")


class Emblem(models.TextChoices):
    """Each is a symbol in `static/drawings/emblems.svg`."""

    FOX = "fox", _("Fox")
    WHALE = "whale", _("Whale")
    OWL = "owl", _("Owl")
    MOOSE = "moose", _("Moose")
    PUFFIN = "puffin", _("Puffin")
    HARE = "hare", _("Hare")
    MOUNTAIN = "mountain", _("Mountain")
    BEAR = "bear", _("Bear")
    ANCHOR = "anchor", _("Anchor")
    SALMON = "salmon", _("Salmon")
    LONGSHIP = "longship", _("Longship")
    SNOWFLAKE = "snowflake", _("Snowflake")


class Look(NamedTuple):
    colour: str
    emblem: str
