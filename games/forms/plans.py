"""Deciding ahead: my next card, how much I am asked, and being away.

`seen` is the key of what the page showed.
"""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import ActionField, ButtonField, ListField
from games.models import Asking
from games.rules.cards import parse_card

LONGEST_ABSENCE = timedelta(days=366)


class AwayForm(forms.Form):
    until = forms.DateField(
        label=_("I am back on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        today = timezone.localdate()
        self.first_day = today + timedelta(days=1)
        self.last_day = today + LONGEST_ABSENCE
        limits = {"min": self.first_day.isoformat(), "max": self.last_day.isoformat()}
        self.fields["until"].widget.attrs.update(limits)

    def clean_until(self) -> datetime:
        """The start of that day, where the person lives."""
        day: date = self.cleaned_data["until"]
        if not self.first_day <= day <= self.last_day:
            raise forms.ValidationError(_("Choose a day from tomorrow to a year from now."))
        return timezone.make_aware(datetime.combine(day, time()))


class PlanForm(forms.Form):
    seen = forms.CharField(required=False)
    plan = ListField(parse_card, invalid=_("You don't hold that card."))
    clear = ButtonField()

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and len(data["plan"]) + bool(data["clear"]) != 1:
            raise forms.ValidationError(_("Plan one card at a time."))


class AskingForm(AwayForm):
    """One of the three choices. "Play for me" may come with a day."""

    seen = forms.CharField(required=False)
    asking = ActionField(Asking)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "until" not in self.data or self.data.get("asking") != Asking.NOTHING:
            del self.fields["until"]
