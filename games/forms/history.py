"""Narrowing down past games."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import LineField
from games.models import TITLE_LENGTH
from games.rules.table import MAX_SEATS


class HistoryFilter(forms.Form):
    title = LineField(
        label=_("Title"),
        required=False,
        max_length=TITLE_LENGTH,
        help_text=format_lazy(_("Any part of it, in at most {n} characters."), n=TITLE_LENGTH),
        widget=forms.SearchInput,
    )
    fellow = forms.Field()  # its choices depend on who is asking
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any")),
            ("won", _("Won")),
            ("lost", _("Lost")),
            ("cancelled", _("Cancelled")),
        ],
    )
    size = forms.IntegerField(label=_("Seats"), required=False, min_value=2, max_value=MAX_SEATS)
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: Any, fellows: list[tuple[str, str]]) -> None:
        super().__init__(data)
        choices = [("", _("Anyone")), *fellows]
        self.fields["fellow"] = forms.ChoiceField(label=_("With"), required=False, choices=choices)

    @property
    def folded(self) -> list[forms.BoundField]:
        """The filters beside the search for a title."""
        return [field for field in self if field.name != "title"]

    @property
    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded)
