"""Where a page stands in a game: the table's show, the replay, the guide and the review."""

from django import forms

from accounts.common.forms import ButtonField, NumberField


class ProgressForm(forms.Form):
    """How far an open page's show has come. See `presenters.table.page.Progress`."""

    since = NumberField()
    rewinds = forms.BooleanField(required=False)
    away_since = NumberField()
    backdrop = forms.CharField(required=False, max_length=32)


class ReaderForm(forms.Form):
    """What a poll repeats about its reader. It decides only which hint they are shown."""

    waiting = NumberField()
    reachable = forms.BooleanField(required=False)


class SeenForm(forms.Form):
    moves = NumberField(required=True)


class ReplayForm(forms.Form):
    at = NumberField()
    eyes = NumberField()  # the seat whose cards to show, or none for everyone's
    point = forms.BooleanField(required=False)  # stop before the felt is cleared for the end
    since = NumberField()


class StepForm(forms.Form):
    step = NumberField()


class RequestForm(forms.Form):
    review = ButtonField()  # it was asked for on that page


class ReviewForm(forms.Form):
    n = NumberField()
    pick = forms.CharField(required=False, empty_value=None)  # what I would choose now
    show = ButtonField()  # without trying again
