"""A player's notes and guesses."""

from collections.abc import Container
from typing import Any

from django import forms

from accounts.common.forms import (
    NumberField,
    ParagraphsField,
)
from games.rules.cards import SUITS

_SUITS = [(suit, suit) for suit in SUITS]


class NotebookForm(forms.Form):
    """The notes, and a `guess-N` for each seat. What is not posted, or not among `only`, stays."""

    text = ParagraphsField(required=False)

    def __init__(self, *args: Any, seats: int, only: Container[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._only = only
        self._guess_fields = {number: f"guess-{number}" for number in range(seats)}
        for name in self._guess_fields.values():
            self.fields[name] = forms.ChoiceField(choices=_SUITS, required=False)

    def clean(self) -> dict[str, Any]:
        changed = {name for name in self.data if name in self._only}
        data = {name: value for name, value in self.cleaned_data.items() if name in changed}
        guesses = {seat: data[name] for seat, name in self._guess_fields.items() if name in data}
        return {"text": data.get("text"), "guesses": guesses}


class SuspectForm(forms.Form):
    """A seat by its number, and the suit that it is suspected of. None takes the mark off."""

    seat = NumberField(required=True)
    suit = forms.ChoiceField(choices=_SUITS, required=False)
