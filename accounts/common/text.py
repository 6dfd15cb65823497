"""Making what people type safe to show anywhere, without changing what it says."""

import re
import unicodedata

from django.utils.translation import gettext as _

from .errors import BadInput

# Control characters, and the marks that would turn the text after them around.
# Joiners stay: emoji and several scripts need them.
_UNSAFE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str) -> str:
    """The text as one tidy line, or nothing if none of it can be seen."""
    line = " ".join(_UNSAFE.sub("", unicodedata.normalize("NFC", text)).split())
    invisible = all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in line)
    return "" if invisible else line


def paragraphs(text: str) -> str:
    return "\n".join(_UNSAFE.sub("", text).splitlines()).strip()


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        problem = _("That is %(length)d characters, and the limit is %(limit)d.")
        raise BadInput(problem % {"length": len(text), "limit": limit})
