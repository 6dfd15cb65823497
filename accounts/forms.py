"""Forms about a person and their account."""

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from .common.forms import AddressField, ButtonField, LineField
from .models import NAME_LENGTH, Colour, Emblem, User


def name_field() -> LineField:
    widget = forms.TextInput({"autocomplete": "nickname"})
    return LineField(label=_("Your name"), max_length=NAME_LENGTH, widget=widget)


class SignupForm(allauth_forms.SignupForm):
    name = name_field()
    field_order = ["name", "email", "password1"]


class AddressForm(forms.Form):
    email = AddressField()


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=1000,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class FirstAdminForm(AddressForm, PasswordForm):
    name = name_field()
    field_order = ["name", "email", "password"]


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
        fields = ["name", "language", "theme", "four_colours", "wants_lessons"]


class LookForm(forms.Form):
    """A tap in the picker, which changes one part of a look and leaves the other out."""

    colour = forms.ChoiceField(choices=Colour.choices, required=False)
    emblem = forms.ChoiceField(choices=Emblem.choices, required=False)


class RevokeForm(forms.Form):
    keep_address = forms.BooleanField(required=False)
    address = forms.CharField(required=False)  # as the page showed it


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=settings.LANGUAGES)
    next = forms.CharField(required=False)


class BringGamesForm(forms.Form):
    guest = forms.CharField(required=False)  # their code
    yes = ButtonField()
    sure = forms.BooleanField(required=False)  # the page has said which seats are given up
    next = forms.CharField(required=False)
