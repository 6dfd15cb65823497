"""Parts of a page that are drawn again and again.

A part is remembered by its values and the language, and gets nothing else. So it must not show a
time, which would keep its first reader's zone.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template import Context, Engine, Library
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = Library()


@register.simple_tag
def drawn(name: str, **values: Hashable) -> SafeString:
    """Like `include … with … only`."""
    return _drawn(name, get_language(), **values)


@register.simple_tag
def drawn_each(name: str, **lists: Iterable[Hashable]) -> SafeString:
    """Once for each value. A template's loop would cost more than its remembered parts."""
    language = get_language()
    [(key, values)] = lists.items()
    return SafeString("".join(_drawn(name, language, **{key: value}) for value in values))


@lru_cache(4000, typed=True)
def _drawn(name: str, language: str, **values: Hashable) -> SafeString:
    # Their numbers are small and whole, and localising each would double the time.
    return Engine.get_default().get_template(name).render(Context(values, use_l10n=False))
