"""How a house rule is declared. The rules themselves are the fields of `Table` that use this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

_Value = TypeVar("_Value", str, bool)


@dataclass(frozen=True)
class HouseRule:
    """A point on which groups differ. The form, the record and the pages are made from these."""

    usual: str | bool  # also what a game that was stored before the rule existed plays by
    other: str | bool
    checkbox: str  # the field of the new-table form that chooses `other`
    label: str  # says what `other` does
    explanation: str  # for the rules page, which leaves out a rule that has none
    hint: str  # under the checkbox
    matters: Callable[[Any], bool] | None  # at which tables, if not at all of them


def house_rule(
    usual: _Value,
    other: _Value,
    *,
    checkbox: str,
    label: str,
    explanation: str = "",
    hint: str = "",
    matters: Callable[[Any], bool] | None = None,
) -> _Value:
    """Declare a field of `Table` that is a house rule. `HouseRule` says what each part is."""
    rule = HouseRule(usual, other, checkbox, label, explanation, hint, matters)
    return field(default=usual, metadata={"house_rule": rule})


def gettext_noop(text: str) -> str:
    """Mark a text for the translators, without importing Django. It is translated where shown."""
    return text
