"""What a player posts from the table and its chat."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import (
    ButtonField,
    LineField,
    ListField,
    NumberField,
)
from accounts.common.text import check_length
from games.models import Message
from games.presenters.table.hints import HintKind
from games.presenters.table.lessons import LESSONS
from games.rules.cards import parse_card
from games.rules.moves import Action

_NO_SUCH_SEAT = _("You can't choose that seat.")


class MoveForm(forms.Form):
    """One move. The field that holds it is named for its action, such as `play` or `crown`."""

    prompt = forms.CharField(required=False)
    play = ListField(parse_card, invalid=_("You don't hold that card."))
    roll = ListField(lambda _pressed: None)  # the dice come from the seed
    remove = ListField(int, invalid=_NO_SUCH_SEAT)
    add = ListField(int, invalid=_NO_SUCH_SEAT)
    crown = ListField(int, invalid=_NO_SUCH_SEAT)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        data = self.cleaned_data
        moves = [(action, option) for action in Action for option in data[action]]
        if len(moves) != 1:
            raise forms.ValidationError(_("Choose one move first."))
        action, option = moves[0]
        return {"prompt": data["prompt"], "action": action, "option": option}


class HintForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in HintKind])
    occasion = forms.CharField(required=False, max_length=40)


class MessageForm(forms.Form):
    text = LineField(error_messages={"required": _("Write something first.")})

    def clean_text(self) -> str:
        check_length(self.cleaned_data["text"], Message.LENGTH)
        return self.cleaned_data["text"]


class ModerationForm(forms.Form):
    """One button of the chat's page: report a message by its id, or mute or unmute a seat."""

    report = NumberField()
    mute = NumberField()
    unmute = NumberField()


class ShareForm(forms.Form):
    on = ButtonField()


class ScreenForm(forms.Form):
    """Make the shared screen's link, and perhaps open it `here`. Or withdraw it."""

    here = ButtonField()
    off = ButtonField()


class LessonsForm(forms.Form):
    """A lesson that the player has had, or their wish to have no more."""

    learned = forms.ChoiceField(choices=[(name, name) for name in LESSONS], required=False)
    off = ButtonField()
