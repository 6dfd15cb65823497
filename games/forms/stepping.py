"""Where a page stands in a game: the table's show, the replay and the guide."""

from django import forms

from accounts.common.forms import PresenceField, WholeNumberField


class CountField(WholeNumberField):
    """A whole number, or None if none was given."""

    def to_python(self, value: str | None) -> int | None:  # type: ignore[override]
        number = super().to_python(value)
        return None if number == self.default else number


class ProgressForm(forms.Form):
    """What the page's script adds to a request. See `presenters.table_page.Progress`."""

    since = CountField()
    rewinds = PresenceField()
    away_since = CountField()


class ReaderForm(forms.Form):
    """What a poll repeats about its reader. It decides only which hint they are shown."""

    waiting = CountField()
    reachable = PresenceField()


class SeenForm(forms.Form):
    moves = WholeNumberField(default=0)


class ReplayForm(forms.Form):
    at = WholeNumberField(default=0)
    eyes = WholeNumberField()  # whose cards to show: a seat's number, or else everyone's
    since = CountField()


class GuideStepForm(forms.Form):
    step = WholeNumberField(default=0)
