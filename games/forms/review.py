"""Asking for a game's analysis, and going through my review."""

from django import forms

from accounts.common.forms import (
    ButtonField,
    NumberField,
)


class RequestForm(forms.Form):
    review = ButtonField()  # it was asked for on that page


class ReviewForm(forms.Form):
    n = NumberField()
    pick = forms.CharField(required=False, empty_value=None)  # what I would choose now
    show = ButtonField()  # without trying again
