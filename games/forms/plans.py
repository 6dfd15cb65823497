"""My next card, and how much I am asked. `seen` is the key of what the page showed."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import ActionField, ButtonField, ListField
from games.models import Asking
from games.rules.cards import parse_card

from .away import AwayForm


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
