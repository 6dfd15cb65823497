"""Searching stored text. The databases' own matching knows only the cases of ASCII."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from .text import as_typed

SomeModel = TypeVar("SomeModel", bound=Model)

# SQLite takes only so many values in one query.
MOST_FOUND = 30_000


def search(rows: QuerySet[SomeModel], fields: Iterable[str], typed: str) -> QuerySet[SomeModel]:
    """The rows that have each typed word in one of these fields, or the latest `MOST_FOUND`."""
    if not (words := set(as_typed(typed).split())):
        return rows
    found: dict[int, set[str]] = defaultdict(set)
    for field in fields:
        for pk, text in rows.order_by().values_list("pk", field).iterator(chunk_size=2000):
            key = as_typed(text or "")
            found[pk].update(word for word in words if word in key)
    matching = sorted(pk for pk, has in found.items() if has == words)
    return rows.filter(pk__in=matching[-MOST_FOUND:])
