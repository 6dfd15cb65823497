"""Asking for a game's analysis, and going through my review."""

from django import forms

from accounts.common.forms import PresenceField, RawTextField, WholeNumberField


class RequestForm(forms.Form):
    review = PresenceField()  # it was asked for on that page


class ReviewForm(forms.Form):
    n = WholeNumberField(default=1)
    pick = RawTextField(absent=None)  # what I would choose now
    show = PresenceField()  # without trying again
