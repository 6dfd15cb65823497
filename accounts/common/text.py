"""Making what people type safe to show anywhere, without changing what it says."""

import re
import unicodedata

from django.utils.translation import gettext as _

from .errors import BadInput

# Control characters, and the marks that would turn the text after them around.
# Joiners stay: emoji and several scripts need them.
_UNSAFE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Letters that are drawn as a space.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# What takes no room, beyond the category Cf: the grapheme joiner and the variation selectors.
_UNDRAWN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Cyrillic and Greek letters, and the Latin ones that most fonts draw alike.
_LOOK_ALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТХаеѕіјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧον",
    "ABESIJKMHOPCTXaesijopcyxABEZHIKMNOPTYXov",
)


def one_line(text: str) -> str:
    """The text as one tidy line, or nothing if none of it can be seen."""
    line = " ".join(_UNSAFE.sub("", unicodedata.normalize("NFC", text)).split())
    categories = set(map(unicodedata.category, _BLANK.sub("", line)))
    return "" if categories <= {"Cf", "Mn", "Zs"} else line


def as_drawn(name: str) -> str:
    """A key that is the same for names which a reader can't tell apart. It is not for showing."""
    drawn = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    drawn = unicodedata.normalize("NFKD", _BLANK.sub(" ", _UNDRAWN.sub("", drawn)))
    # A capital I and a small l are the same stroke.
    return " ".join(drawn.translate(_LOOK_ALIKES).casefold().replace("i", "l").split())


def paragraphs(text: str) -> str:
    return "\n".join(_UNSAFE.sub("", text).splitlines()).strip()


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        problem = _("That is %(length)d characters, and the limit is %(limit)d.")
        raise BadInput(problem % {"length": len(text), "limit": limit})
