"""Drawing a template of `templates/components`, which gets its own values and nothing else."""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Engine
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def draw(component: str, **values: object) -> SafeString:
    template = Engine.get_default().get_template(f"components/{component}.html")
    # Their numbers are small and whole, and localising each would double the time.
    return SafeString(template.render(Context(values, use_l10n=False)).strip())


def draw_cached(component: str, **values: Hashable) -> SafeString:
    """Draw a component, or give it as it was drawn for these values and this language.

    It must show no time, which would keep its first reader's zone.
    """
    return _draw_in(get_language(), component, **values)


# Typed, so that text which is marked safe is never taken for the same text unmarked.
@lru_cache(4000, typed=True)
def _draw_in(language: str, component: str, **values: Hashable) -> SafeString:
    return draw(component, **values)
