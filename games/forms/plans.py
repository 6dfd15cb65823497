"""Planned cards and standing orders. `seen` is the key of the plan that the page showed."""

from django import forms
from django.utils.translation import gettext as _

from accounts.common.forms import PresenceField, RawListField, RawTextField
from accounts.common.http import whole_number


class PlanCardForm(forms.Form):
    """A tap in the hand or beside it. `guard` is for a card that it plans."""

    seen = RawTextField()
    guard = RawTextField()
    # Without JavaScript this comes with every tap, so it counts only when it comes alone.
    guard_all = RawTextField(absent=None)
    plan = RawListField()
    first = RawTextField(absent=None)
    whole_hand = PresenceField()
    clear = PresenceField()
    cancel = RawTextField(absent=None)

    def clean_cancel(self) -> int | None:
        return _place(self.cleaned_data["cancel"])

    def clean_plan(self) -> str | None:
        cards = self.cleaned_data["plan"]
        if len(cards) > 1:
            raise forms.ValidationError(_("Plan one card at a time."))
        return cards[0] if cards else None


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
    up = RawTextField(absent=None)

    def clean_cancel(self) -> int | None:
        return _place(self.cleaned_data["cancel"])

    def clean_up(self) -> int | None:
        return _place(self.cleaned_data["up"])

    def clean_join_war(self) -> set[int]:
        return set(map(whole_number, self.cleaned_data["join_war"]))

    def clean_ask_if_king(self) -> set[int]:
        return set(map(whole_number, self.cleaned_data["ask_if_king"]))


def _place(posted: str | None) -> int | None:
    return None if posted is None else whole_number(posted)
