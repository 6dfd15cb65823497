"""Forms for where a person is told, of what, and when."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import AddressField, NumberField
from accounts.localization import places
from accounts.models import Channel, Topic, User

from . import destinations

PERSONAL_CHANNELS = (Channel.PUSH, Channel.EMAIL)
_PAIRS = [f"{channel}:{topic}" for topic in Topic for channel in PERSONAL_CHANNELS]
_PAIRS.remove(f"{Channel.PUSH}:{Topic.UNREAD}")  # a push has no room for it


class MailboxForm(forms.Form):
    email = AddressField(
        label=_("Address for notices"),
        error_messages={"required": _("Type the new address. To have none, press Remove.")},
    )


class SubscriptionForm(forms.Form):
    """A browser's push subscription, which `push.check_subscription` judges."""

    endpoint = forms.CharField(required=False)
    p256dh = forms.CharField(required=False)
    auth = forms.CharField(required=False)


class StoredMailboxForm(forms.Form):
    """The id of an address to drop, or to confirm anew."""

    remove = NumberField()
    again = NumberField()


class ChannelTick(NamedTuple):
    value: str
    channel: str
    is_on: bool


class TopicRow(NamedTuple):
    topic: str
    ticks: list[ChannelTick | None]


class ZoneSelect(forms.Widget):
    """A list of some 500 zones. Django's own draws a template for each, which takes 30 ms."""

    zones: Sequence[str] = ()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = (f"<option{' selected' * (zone == value)}>{escape(zone)}" for zone in self.zones)
        opening = format_html('<select name="{}"{}>', name, flatatt(attrs))
        return SafeString(f"{opening}{''.join(options)}</select>")


class NoticesForm(forms.ModelForm):
    clocks_follow = True  # once it is saved: whether the running clocks go by its quiet hours
    wanted = forms.MultipleChoiceField(required=False, choices=[(pair, "") for pair in _PAIRS])
    time_zone = forms.CharField(
        label=_("Time zone"),
        widget=ZoneSelect,
        help_text=_("For quiet hours and notices. Pages show the time where your device is."),
    )

    class Meta:
        model = User
        fields = ["quiet_from", "quiet_until", "time_zone"]
        widgets = {
            "quiet_from": forms.TimeInput({"type": "time"}, "%H:%M"),
            "quiet_until": forms.TimeInput({"type": "time"}, "%H:%M"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["time_zone"] = self.instance.zone.key
        self.fields["time_zone"].widget.zones = self._zones()
        self.initial["wanted"] = [pair for pair in _PAIRS if self.instance.wants(*pair.split(":"))]

    def grid(self) -> list[TopicRow]:
        """The ticks of `wanted`, as a row for each topic with a column for each channel."""
        return [
            TopicRow(
                str(topic.label), [self._tick(channel, topic) for channel in PERSONAL_CHANNELS]
            )
            for topic in Topic
        ]

    def clean_time_zone(self) -> str:
        if self.cleaned_data["time_zone"] not in self._zones():
            raise forms.ValidationError(_("Choose a time zone from the list."))
        return self.cleaned_data["time_zone"]

    def clean(self) -> None:
        if self.errors:
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, _("This time is missing. Quiet hours need both, or none."))
        elif start is not None and start == end:
            self.add_error("quiet_until", _("Quiet hours need two different times, or none."))

    def save(self, commit: bool = True) -> User:
        self.instance.unwanted = sorted(set(_PAIRS) - set(self.cleaned_data["wanted"]))
        self.clocks_follow = destinations.save_preferences(self.instance)
        return self.instance

    def _zones(self) -> list[str]:
        return list(dict.fromkeys([*places(), "UTC", self.instance.zone.key]))

    def _tick(self, channel: Channel, topic: Topic) -> ChannelTick | None:
        pair = f"{channel}:{topic}"
        if pair not in _PAIRS:
            return None
        return ChannelTick(pair, str(channel.label), pair in self["wanted"].value())
