"""The addresses of the pages that step through a game: the replay and the guide."""

from django import forms

from accounts.common.forms import WholeNumberField


class ReplayForm(forms.Form):
    at = WholeNumberField(default=0)
    eyes = WholeNumberField()  # whose cards to show: a seat's number, or else everyone's


class GuideStepForm(forms.Form):
    step = WholeNumberField(default=0)
