"""Saving only what a person has changed on a page, so that a stale page undoes nothing newer.

A form whose switches and notes save themselves has the field `shown`: as JSON, the values that it
was drawn with. A field that is posted as it was shown stays as it is stored. So does one that is
neither posted nor in `shown`, which lets a page save some of a form's fields apart from the rest.
"""

import json
from collections.abc import Collection, Mapping

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from .errors import BadInput

# Each field's values, as a browser would post them.
Values = Mapping[str, list[str]]


class Edit:
    """A posted form merged with what is stored now, so that only the person's changes count.

    `ticks` names the fields that have many checkboxes. Those are merged box by box.
    """

    def __init__(self, posted: QueryDict, stored: Values, ticks: Collection[str] = ()) -> None:
        self.data = posted.copy()
        self.shown = _read_shown(str(posted.get("shown", "{}")))
        self.changed = set(stored)
        for name, now in stored.items():
            typed = [value.replace("\r\n", "\n") for value in posted.getlist(name)]
            before = self.shown.get(name, now if typed else [])
            if set(typed) == set(before):
                self.changed.remove(name)
                self.data.setlist(name, list(now))
            elif name in ticks:
                ticked = set(typed) - set(before)
                unticked = set(before) - set(typed)
                self.data.setlist(name, sorted(set(now) - unticked | ticked))


def write_shown(values: Values) -> str:
    return json.dumps(values, ensure_ascii=False)


def values_of(form: forms.BaseForm, only: Collection[str] = ()) -> dict[str, list[str]]:
    """What a browser would post for an untouched form's fields, or for `only` these."""
    values = {}
    for field in (form[name] for name in only or form.fields):
        if field.widget_type == "checkbox":
            values[field.name] = ["on"] if field.value() else []
        else:
            drawn = field.field.widget.format_value(field.value())
            values[field.name] = drawn if isinstance(drawn, list) else [drawn or ""]
    return values


def is_autosave(request: HttpRequest) -> bool:
    return "Autosave" in request.headers


def answer_saved(
    request: HttpRequest,
    back_to: str,
    message: str = "",
    *,
    fields: Mapping[str, str] = {},
    reloads: bool = False,
) -> HttpResponse:
    """Answer that an edit is saved. `fields` holds new values for the open page to show."""
    message = message or _("Saved.")
    if is_autosave(request):
        return JsonResponse({"message": message, "fields": fields, "reloads": reloads})
    messages.success(request, message)
    return redirect(back_to)


def answer_unsaved(problem: object, status: int = 400) -> HttpResponse:
    """Tell the page's script why a field was not saved."""
    return JsonResponse({"message": str(problem)}, status=status)


def first_error(form: forms.BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])


def _read_shown(text: str) -> Values:
    try:
        return {name: list(map(str, values)) for name, values in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BadInput(_("That form is damaged. Reload the page, and try again.")) from None
