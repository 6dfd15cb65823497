"""Where a page stands in a game: the table's show, the replay and the guide."""

from django import forms

from accounts.common.forms import PresenceField, WholeNumberField


class MoveCountField(WholeNumberField):
    """A number of moves, or None if none was given."""

    def to_python(self, value: str | None) -> int | None:  # type: ignore[override]
        moves = super().to_python(value)
        return None if moves == self.default else moves


class ProgressForm(forms.Form):
    """What the page's script adds to a request. See `presenters.table_page.Progress`."""

    since = MoveCountField()
    rewinds = PresenceField()
    away_since = MoveCountField()


class SeenForm(forms.Form):
    moves = WholeNumberField(default=0)


class ReplayForm(forms.Form):
    at = WholeNumberField(default=0)
    eyes = WholeNumberField()  # whose cards to show: a seat's number, or else everyone's
    since = MoveCountField()


class GuideStepForm(forms.Form):
    step = WholeNumberField(default=0)
