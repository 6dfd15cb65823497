"""What a player posts from the table and its chat."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.common.forms import PresenceField, RawListField, RawTextField
from accounts.common.http import whole_number
from games.presenters.hints import HintKind
from games.rules.moves import Action


class MoveForm(forms.Form):
    """One move. The field that holds it is named for its action, such as `play` or `crown`."""

    prompt = RawTextField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for action in Action:
            self.fields[action] = RawListField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        moves = [(action, value) for action in Action for value in data[action]]
        if len(moves) != 1:
            raise forms.ValidationError(_("Choose one move first."))
        action, value = moves[0]
        return {"prompt": data["prompt"], "action": action, "value": value}


class AutopilotForm(forms.Form):
    on = RawTextField()

    def clean_on(self) -> bool:
        return self.cleaned_data["on"] == "1"


class HintForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in HintKind])
    occasion = forms.CharField(required=False, max_length=40)


class MessageForm(forms.Form):
    text = RawTextField()


class ModerationForm(forms.Form):
    """One button of the chat's page: report a message by its id, or mute or unmute a seat."""

    report = RawTextField(absent=None)
    mute = RawTextField(absent=None)
    unmute = RawTextField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        muted = data["mute"] is not None
        return {
            "message": None if data["report"] is None else whole_number(data["report"]),
            "seat": whole_number(data["mute"] if muted else data["unmute"]),
            "muted": muted,
        }


class ShareForm(forms.Form):
    on = PresenceField()


class ScreenForm(forms.Form):
    """Make the shared screen's link, and perhaps open it `here`. Or withdraw it."""

    here = PresenceField()
    off = PresenceField()
