"""A player's notes and guesses."""

from typing import Any

from django import forms

from accounts.common.forms import RawTextField


class NotebookForm(forms.Form):
    """The notes, and a `guess-N` for each seat. A guess that is not posted stays as it is."""

    text = RawTextField(absent=None)

    def __init__(self, *args: Any, seats: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._guess_fields = {number: f"guess-{number}" for number in range(seats)}
        for name in self._guess_fields.values():
            self.fields[name] = RawTextField(absent=None)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        guesses = {number: data[name] for number, name in self._guess_fields.items()}
        posted = {number: suit for number, suit in guesses.items() if suit is not None}
        return {"text": data["text"], "guesses": posted}
