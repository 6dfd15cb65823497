"""Planned cards and standing orders. `seen` is the key of the plan that the page showed."""

from django import forms
from django.utils.translation import gettext as _

from accounts.common.forms import (
    ButtonField,
    ListField,
    NumberField,
)


class PlanCardForm(forms.Form):
    """A tap in the hand or beside it. `guard` is for a card that it plans."""

    seen = forms.CharField(required=False)
    guard = forms.CharField(required=False)
    # Without JavaScript this comes with every tap, so it counts only when it comes alone.
    guard_all = forms.CharField(required=False, empty_value=None)
    plan = ListField()
    first = forms.CharField(required=False, empty_value=None)
    whole_hand = ButtonField()
    clear = ButtonField()
    cancel = NumberField()

    def clean_plan(self) -> str | None:
        cards = self.cleaned_data["plan"]
        if len(cards) > 1:
            raise forms.ValidationError(_("Plan one card at a time."))
        return cards[0] if cards else None


class OrdersForm(forms.Form):
    roll_for_me = forms.BooleanField(required=False)
    orders = forms.CharField(required=False, empty_value=None)


class PlanForm(OrdersForm):
    """The whole plan page. Each condition lists the places of the cards that have it."""

    ranking = forms.CharField(required=False)
    seen = forms.CharField(required=False, empty_value=None)
    join_war = ListField(int)
    ask_if_king = ListField(int)
    cancel = NumberField()
    up = NumberField()
