"""Drawing a template of `templates/components`, and remembering what has been drawn."""

import sys
from collections.abc import Callable, Hashable, Mapping

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language

_BYTES_OF_A_KEY = 500  # roughly, with the values that it keeps alive


class Drawings:
    """Parts of pages that were drawn lately, within a number of bytes.

    When the newer half is full, the older is forgotten, but for what has been asked for again.
    Threads need no lock: at worst, a part is drawn twice.
    """

    def __init__(self, room: int) -> None:
        self._half = room // 2
        self._newer: dict[Hashable, SafeString] = {}
        self._older: dict[Hashable, SafeString] = {}
        self._used = 0

    def get(
        self, part: Hashable, values: Mapping[str, Hashable], draw_it: Callable[[], SafeString]
    ) -> SafeString:
        """Give a part as it was drawn for these values and this language, or else draw it."""
        # With the types, so that text which is marked safe is never taken for the same unmarked.
        key = (part, get_language(), *values, *values.values(), *map(type, values.values()))
        drawing = self._newer.get(key)
        if drawing is None:
            drawing = self._newer[key] = self._older.get(key) or draw_it()
            self._used += sys.getsizeof(drawing) + _BYTES_OF_A_KEY
            if self._used > self._half:
                self._older, self._newer, self._used = self._newer, {}, 0
        return drawing


DRAWINGS = Drawings(room=5_000_000)
# Large parts that the next move outdates are kept apart, so that they push no others out.
BRIEF_DRAWINGS = Drawings(room=1_000_000)


def draw(component: str, **values: object) -> SafeString:
    """Draw a component, which gets its own values and nothing else."""
    template = Engine.get_default().get_template(f"components/{component}.html")
    # Their numbers are small and whole, and localising each would double the time.
    return SafeString(template.render(Context(values, use_l10n=False)).strip())


def draw_cached(component: str, **values: Hashable) -> SafeString:
    """Draw a component, or give it as it was drawn for these values and this language.

    It must show no time, which would keep its first reader's zone.
    """
    return DRAWINGS.get(component, values, lambda: draw(component, **values))
