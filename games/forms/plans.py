"""Planned cards and standing orders. `seen` is the key of the plan that the page showed."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.common.forms import PresenceField, RawListField, RawTextField
from accounts.common.http import whole_number


class PlanCardForm(forms.Form):
    """A tap on a card to plan it, or on a planned card's place to cancel it."""

    seen = RawTextField()
    plan = RawListField()
    cancel = RawTextField(absent=None)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["cancel"] is not None:
            return {"seen": data["seen"], "cancel": whole_number(data["cancel"])}
        if len(data["plan"]) != 1:
            raise forms.ValidationError(_("Plan one card at a time."))
        return {"seen": data["seen"], "card": data["plan"][0]}


class OrdersForm(forms.Form):
    roll_for_me = PresenceField()
    orders = RawTextField(absent=None)


class PlanForm(OrdersForm):
    """The whole plan page. Each condition lists the places of the cards that have it."""

    ranking = RawTextField()
    seen = RawTextField(absent=None)
    join_war = RawListField()
    ask_if_king = RawListField()
    cancel = RawTextField(absent=None)

    def clean_cancel(self) -> int | None:
        place = self.cleaned_data["cancel"]
        return None if place is None else whole_number(place)

    def clean_join_war(self) -> set[int]:
        return set(map(whole_number, self.cleaned_data["join_war"]))

    def clean_ask_if_king(self) -> set[int]:
        return set(map(whole_number, self.cleaned_data["ask_if_king"]))
