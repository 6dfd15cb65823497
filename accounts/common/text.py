"""What people type: making it safe to show anywhere, and matching it in any script."""

import re
import unicodedata
from functools import lru_cache

import disarm
from django.utils.translation import gettext as _

from .errors import BadInput

# Control characters, and the marks that would turn the text after them around.
# Joiners stay: emoji and several scripts need them.
_UNSAFE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Letters that are drawn as a space.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# Scripts whose words have no spaces between them, or take particles without one.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
# Keyboards have these for the apostrophe, besides the typographer's.
_APOSTROPHES = re.compile("[`´ʼ]")


def one_line(text: str) -> str:
    """The text as one tidy line, or nothing if none of it can be seen."""
    line = " ".join(_UNSAFE.sub("", unicodedata.normalize("NFC", text)).split())
    categories = set(map(unicodedata.category, _BLANK.sub("", line)))
    return "" if categories <= {"Cf", "Mn", "Zs"} else line


@lru_cache(2000)
def as_typed(text: str) -> str:
    """A key for matching text, whatever its case, ornamental letters and kind of punctuation."""
    # Turkish has an i with a dot and one without in each case, which other keyboards can't type.
    return _plain(text).casefold().replace("\u0131", "i").replace("i\u0307", "i")


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    first, second = _as_drawn(one), _as_drawn(other)
    return (
        as_typed(one) == as_typed(other)
        or first.casefold() == second.casefold()
        or first.replace("I", "l") == second.replace("I", "l")
    )


def mentions(text: str, name: str) -> bool:
    """Whether the text has the name's first word as a word, less any ornaments around it."""
    text, name = as_typed(text), as_typed(name)
    words = (_without_ornaments(word) for word in name.split())
    first = next(filter(None, words), "")
    # An initial would be found everywhere, but one Chinese character is a name.
    called = first if len(first) > 1 or _is_unspaced(first) else name
    return bool(called) and any(
        not _is_one_word(text[: found.start()][-1:], called[0])
        and not _is_one_word(called[-1], text[found.end() :][:1])
        for found in re.finditer(re.escape(called), text)
    )


def paragraphs(text: str) -> str:
    return "\n".join(_UNSAFE.sub("", text).splitlines()).strip()


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        problem = _("That is %(length)d characters, and the limit is %(limit)d.")
        raise BadInput(problem % {"length": len(text), "limit": limit})


def _plain(text: str) -> str:
    """The text in ordinary letters and punctuation, without what can't be seen."""
    text = _BLANK.sub(" ", _APOSTROPHES.sub("'", text))
    visible = disarm.strip_format(disarm.strip_variation_selectors(text))
    return disarm.fold_punctuation(unicodedata.normalize("NFKC", visible))


@lru_cache(2000)
def _as_drawn(name: str) -> str:
    """The name with each letter replaced by the Latin one that Unicode finds it confusable with."""
    # The library also drops strokes, but readers do tell ø from o, and ł from l.
    return "".join(
        letter if " WITH " in unicodedata.name(letter, "") else disarm.normalize_confusables(letter)
        for letter in unicodedata.normalize("NFD", _plain(name))
    )


def _without_ornaments(word: str) -> str:
    letters = [place for place, letter in enumerate(word) if _is_letter(letter)]
    return word[letters[0] : letters[-1] + 1] if letters else ""


def _is_one_word(left: str, right: str) -> bool:
    """Whether two characters that stand side by side belong to the same word."""
    return all(_is_letter(letter) and not _is_unspaced(letter) for letter in (left, right))


def _is_letter(character: str) -> bool:
    return bool(character) and unicodedata.category(character)[0] in "LMN"


def _is_unspaced(character: str) -> bool:
    return bool(character) and unicodedata.name(character, "").startswith(_UNSPACED)
