"""Form fields that both apps use.

The last four accept whatever is posted. They are for the values of buttons and hidden fields, which
a service judges against the game, so that its refusal can give the true reason.
"""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .errors import BadInput
from .http import whole_number
from .text import one_line


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The values of a form that no page shows again. An invalid one raises its first error."""
    if not form.is_valid():
        errors = next(iter(form.errors.values()))
        raise BadInput(errors[0])
    return form.cleaned_data


class LineField(forms.CharField):
    """One line of text, made safe to show anywhere."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class AddressField(forms.EmailField):
    """An email address, in lower case."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Email address"), "max_length": 254, **options})
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class RawTextField(forms.Field):
    """Text just as it was posted, or `absent` if the field was not."""

    def __init__(self, absent: str | None = "") -> None:
        super().__init__(required=False)
        self.absent = absent

    def to_python(self, value: str | None) -> str | None:
        return self.absent if value is None else value


class RawListField(forms.Field):
    """Every value that was posted under the field's name."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: list[str] | None) -> list[str]:
        return list(value or [])


class WholeNumberField(forms.Field):
    """A whole number. Anything else gives `default`, which unless it is set fits nothing."""

    def __init__(self, default: int = -1) -> None:
        super().__init__(required=False)
        self.default = default

    def to_python(self, value: str | None) -> int:
        return whole_number(value, self.default)


class PresenceField(forms.Field):
    """Whether the field was posted at all, as a button is when it is the one pressed."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> bool:
        return value is not None
