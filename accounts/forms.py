from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from .common.text import one_line
from .delivery import destinations
from .localization import time_zones
from .models import NAME_LENGTH, Channel, Topic, User

PERSONAL_CHANNELS = (Channel.PUSH, Channel.EMAIL)


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Email address"), "max_length": 254, **options})
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


def name_field() -> LineField:
    widget = forms.TextInput({"autocomplete": "nickname"})
    return LineField(label=_("Your name"), max_length=NAME_LENGTH, widget=widget)


class SignupForm(allauth_forms.SignupForm):
    name = name_field()
    field_order = ["name", "email", "password1"]


class AddressForm(forms.Form):
    email = AddressField()


class MailboxForm(forms.Form):
    email = AddressField(required=False, label=_("Address for notices"))


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=1000,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "characters"}),
    )


class ProfileForm(forms.ModelForm):
    name = name_field()
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("As my device")), *settings.LANGUAGES]
    )

    class Meta:
        model = User
        fields = ["name", "language", "theme", "four_colours"]


class NoticesForm(forms.ModelForm):
    wanted = forms.MultipleChoiceField(
        required=False,
        choices=[(f"{channel}:{topic}", "") for topic in Topic for channel in PERSONAL_CHANNELS],
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in time_zones()]
    )

    class Meta:
        model = User
        fields = ["quiet_from", "quiet_until", "time_zone"]
        widgets = dict.fromkeys(fields[:2], forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["time_zone"] = self.instance.zone.key

    def grid(self) -> list[tuple[Any, list[tuple[str, Any, bool]]]]:
        wants = self.instance.wants
        return [
            (topic.label, [(f"{c}:{topic}", c.label, wants(c, topic)) for c in PERSONAL_CHANNELS])
            for topic in Topic
        ]

    def clean(self) -> None:
        start = self.cleaned_data.get("quiet_from")
        end = self.cleaned_data.get("quiet_until")
        if (start is None) != (end is None) or (start is not None and start == end):
            raise forms.ValidationError(_("Quiet hours need two different times, or none."))

    def save(self, commit: bool = True) -> User:
        offered = {f"{channel}:{topic}" for topic in Topic for channel in PERSONAL_CHANNELS}
        self.instance.unwanted = sorted(offered - set(self.cleaned_data["wanted"]))
        destinations.save_preferences(self.instance)
        return self.instance
