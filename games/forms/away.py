"""Going away, and coming back."""

from datetime import date, datetime, time, timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

LONGEST_ABSENCE = timedelta(days=366)


class AwayForm(forms.Form):
    until = forms.DateField(
        label=_("I am back on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def clean_until(self) -> datetime:
        """The start of that day, where the person lives."""
        day: date = self.cleaned_data["until"]
        today = timezone.localdate()
        if not today < day <= today + LONGEST_ABSENCE:
            raise forms.ValidationError(_("Choose a day from tomorrow to a year from now."))
        return timezone.make_aware(datetime.combine(day, time()))
