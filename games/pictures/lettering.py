"""Drawing people's text in the fonts that the site ships, so that no system font is needed.

The fonts are Noto Serif, cut down to Latin, Greek and Cyrillic, and Noto Emoji. Both have been
through fontTools' `subset`, which leaves the glyph for a missing letter empty.
"""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import ImageDraw, ImageFont

_FONTS = Path(__file__).parent / "fonts"
_LETTERS = "NotoSerif-Bold.ttf"
_EMOJI = "NotoEmoji-Medium.ttf"
_ELLIPSIS = "…"
_JOINER = "\u200d"
# Variation selectors and skin tones, which mean nothing in one colour.
_COLOURING = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_MOST_CHARACTERS = 200
_LINE_HEIGHT = 1.22


class Block(NamedTuple):
    """Lines of text that have been wrapped and sized to fit their space."""

    lines: list[str]
    size: int
    is_cut: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LINE_HEIGHT

    def write(self, pen: ImageDraw.ImageDraw, left: float, top: float, colour: str) -> None:
        for number, line in enumerate(self.lines):
            x = left
            baseline = top + self.size * (number * _LINE_HEIGHT + 0.97)
            for run, font in _runs(line, self.size):
                pen.text((x, baseline), run, colour, font, anchor="ls")
                x += font.getlength(run)


def fit(text: str, width: float, *sizes: int, lines: int = 1) -> Block:
    """Set a text in the first of the sizes where it fits, or else cut it short in the last."""
    text = drawable(text)
    for size in sizes:
        wrapped = _wrap(text, width, size)
        if len(wrapped) <= lines and " ".join(wrapped) == text:
            return Block(wrapped, size)
    if len(wrapped) <= lines:
        return Block(wrapped, size)
    rest = " ".join(wrapped[lines - 1 :])
    kept = _letters_that_fit(rest, width - width_of(_ELLIPSIS, size), size)
    return Block([*wrapped[: lines - 1], rest[:kept].rstrip() + _ELLIPSIS], size, is_cut=True)


def drawable(text: str) -> str:
    """The text with an ellipsis for each stretch that the fonts lack, such as Chinese."""
    letters = (
        letter if _font_of(letter) else _stand_in(letter)
        for letter in _COLOURING.sub("", text[:_MOST_CHARACTERS])
    )
    return re.sub(f"{_ELLIPSIS}+", _ELLIPSIS, " ".join("".join(letters).split()))


def width_of(line: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in _runs(line, size))


def _stand_in(letter: str) -> str:
    # Mathematical and full-width letters have plain twins.
    plain = unicodedata.normalize("NFKC", letter)
    if all(map(_font_of, plain)):
        return plain
    return "" if unicodedata.category(letter) in ("Cf", "Mn", "Me") else _ELLIPSIS


def _wrap(text: str, width: float, size: int) -> list[str]:
    """Break between words, and inside one only if it is longer than a line."""
    lines = []
    while text:
        end = _letters_that_fit(text, width, size)
        if end < len(text) and " " in text[: end + 1]:
            end = text.rindex(" ", 0, end + 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines


def _letters_that_fit(text: str, width: float, size: int) -> int:
    ends = range(1, len(text) + 1)
    return max(bisect_right(ends, width, key=lambda end: width_of(text[:end], size)), 1)


def _runs(line: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    return [("".join(run), _font(name, size)) for name, run in groupby(line, _font_of)]


@lru_cache(2000)
def _font_of(letter: str) -> str:
    """The name of the font that has this letter, or nothing."""
    if letter in (" ", _JOINER):
        return _LETTERS if letter == " " else _EMOJI
    for name in (_LETTERS, _EMOJI):
        # The basic layout skips shaping, which would draw a lone accent on a dotted circle.
        if _font(name, 20, ImageFont.Layout.BASIC).getmask(letter).getbbox():
            return name
    return ""


@lru_cache(40)
def _font(name: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / name, size, layout_engine=layout)
