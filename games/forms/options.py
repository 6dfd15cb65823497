"""The buttons of a table's options."""

from enum import StrEnum, auto

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import (
    ActionField,
    ListField,
    NumberField,
)


class TableOption(StrEnum):
    MUTE = auto()
    UNMUTE = auto()
    LEAVE = auto()
    CLAIM_HOST = auto()
    PAUSE = auto()
    RESUME = auto()
    EXTEND = auto()
    GIVE_TO_BOT = auto()
    OFFER = auto()
    OFFER_BACK = auto()
    WITHDRAW = auto()
    ALLOW_SPECTATORS = auto()
    STOP_SPECTATORS = auto()
    CANCEL = auto()


# What can't be undone is asked first: by the page's script, or else by a page of its own.
QUESTIONS = {
    TableOption.LEAVE: _("Leave for good? In a running game, a bot takes your seat."),
    TableOption.CANCEL: _("Cancel the game for everyone?"),
    TableOption.GIVE_TO_BOT: _("Put a bot in that seat?"),
}


class OptionForm(forms.Form):
    """One of a table's options. `do` is the button pressed, and the rest are its arguments."""

    do = ActionField(TableOption)
    sure = forms.BooleanField(required=False)
    seat = NumberField()
    awaited = ListField()  # the keys of the clocks that the host saw

    def unanswered_question(self) -> str:
        """What must be asked before this is done, if anything."""
        if not self.is_valid() or self.cleaned_data["sure"]:
            return ""
        return str(QUESTIONS.get(self.cleaned_data["do"], ""))
