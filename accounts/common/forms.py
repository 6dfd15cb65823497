"""Form fields that both apps use."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .errors import BadInput
from .text import one_line, paragraphs


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Return a form's cleaned data, or raise `BadInput` with its first error."""
    if not form.is_valid():
        errors = next(iter(form.errors.values()))
        raise BadInput(errors[0])
    return form.cleaned_data


def valid_part(form: forms.Form) -> dict[str, Any]:
    """Return a form's cleaned data, with None for each field that is invalid."""
    form.is_valid()
    return dict.fromkeys(form.fields) | form.cleaned_data


class LineField(forms.CharField):
    """One line of text, made safe to show anywhere."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ParagraphsField(forms.CharField):
    """Lines of text, made safe to show anywhere."""

    def to_python(self, value: Any) -> str:
        return paragraphs(super().to_python(value) or "")


class AddressField(forms.EmailField):
    """An email address, in lower case."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Email address"), "max_length": 254, **options})
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class NumberField(forms.IntegerField):
    """A count, an id or a seat's number, which may be left out."""

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(required=required, min_value=0, max_value=10**15)


class ButtonField(forms.BooleanField):
    """Whether the button of this name was pressed, whatever its value."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> bool:
        return value is not None


class ActionField(forms.TypedChoiceField):
    """A field for the action that was asked for, cleaned to a member of `actions`."""

    def __init__(self, actions: type[Enum]) -> None:
        unknown = _("There is no such action.")
        super().__init__(
            choices=[(action.value, action.value) for action in actions],
            coerce=actions,
            error_messages={"required": unknown, "invalid_choice": unknown},
        )


class ListField(forms.TypedMultipleChoiceField):
    """Every value that was posted under one name, each as `coerce` reads it."""

    def __init__(self, coerce: Callable[[str], Any] = str, invalid: Any = "") -> None:
        messages = {"invalid_choice": invalid} if invalid else None
        super().__init__(required=False, coerce=coerce, error_messages=messages)

    def valid_value(self, value: str) -> bool:
        return True
