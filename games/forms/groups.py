"""Forms for joining a group, and for its next game, settings, seasons and options."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import (
    ActionField,
    ButtonField,
    LineField,
    NumberField,
)
from games.models import TITLE_LENGTH, Group, Member
from games.models.group import LONGEST_SEASON

from .lobby import SitDownForm

FURTHEST_SEASON_END = timedelta(days=2 * 366)


class JoinForm(SitDownForm):
    # Set until the page has asked about a name that is there already.
    ask_first = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)


class DealForm(forms.Form):
    after = NumberField()
    randomness = forms.CharField(required=False)


class WishForm(forms.Form):
    wish = ActionField(Member.Wish)
    randomness = forms.CharField(required=False)


class GroupSettingsForm(forms.ModelForm):
    name = LineField(label=_("Name of the group"), max_length=TITLE_LENGTH)
    language = forms.ChoiceField(
        label=_("Language of previews and shared texts"), choices=settings.LANGUAGES
    )

    class Meta:
        model = Group
        fields = ["name", "language", "opens_by_itself", "members_may_watch"]
        labels = {
            "opens_by_itself": _("Open the next game by itself when one ends"),
            "members_may_watch": _("Members without a seat may watch"),
        }


class SeasonForm(forms.Form):
    games = forms.IntegerField(
        label=_("Games in a season"),
        help_text=_("A season that has had that many games ends at once."),
        min_value=1,
        max_value=LONGEST_SEASON,
    )
    last_day = forms.DateField(
        label=_("Or end this season on"),
        help_text=_("While a day is set, this season lasts until then, however many games it has."),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def clean_last_day(self) -> datetime | None:
        """The end of that day, where the host lives."""
        day: date | None = self.cleaned_data["last_day"]
        if not day:
            return None
        today = timezone.localdate()
        if not today <= day <= today + FURTHEST_SEASON_END:
            raise forms.ValidationError(_("Choose a day from today to two years from now."))
        return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


class GroupOption(StrEnum):
    LEAVE = auto()
    REMOVE = auto()
    LET_BACK_IN = auto()
    MAKE_HOST = auto()
    RENEW_LINK = auto()
    CLOSE_LINK = auto()
    SET_CHAT_HOOK = auto()
    GRANT = auto()
    REFUSE = auto()


class GroupOptionForm(forms.Form):
    """One of a group's options. `do` is the button pressed, and the rest are its arguments."""

    do = ActionField(GroupOption)
    sure = forms.BooleanField(required=False)
    member = NumberField()
    claim = NumberField()
    renew = ButtonField()
    url = forms.CharField(required=False)
