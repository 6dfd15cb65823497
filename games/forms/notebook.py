"""A player's notes and guesses."""

from collections.abc import Container
from typing import Any

from django import forms

from accounts.common.forms import RawTextField, WholeNumberField


class NotebookForm(forms.Form):
    """The notes, and a `guess-N` for each seat. What is not posted, or not among `only`, stays."""

    text = RawTextField(absent=None)

    def __init__(self, *args: Any, seats: int, only: Container[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._only = only
        self._guess_fields = {number: f"guess-{number}" for number in range(seats)}
        for name in self._guess_fields.values():
            self.fields[name] = RawTextField(absent=None)

    def clean(self) -> dict[str, Any]:
        data = {name: value for name, value in self.cleaned_data.items() if name in self._only}
        guesses = {number: data.get(name) for number, name in self._guess_fields.items()}
        posted = {number: suit for number, suit in guesses.items() if suit is not None}
        return {"text": data.get("text"), "guesses": posted}


class SuspectForm(forms.Form):
    """A seat by its number, and the suit that it is suspected of. None takes the mark off."""

    seat = WholeNumberField()
    suit = RawTextField()
