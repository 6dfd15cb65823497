"""Saving only what a person has changed on a page, so that a stale page undoes nothing newer.

Such a form has the field `shown`: as JSON, the values that the page was drawn with. A field that is
posted as it was shown, or that `shown` leaves out, stays as it is stored. `js/autosave.js` uses the
latter to save one field at a time. A form with no `shown` sets every field.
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
    """A posted form, laid over what is stored now. `ticks` are the fields with many checkboxes."""

    def __init__(self, posted: QueryDict, stored: Values, ticks: Collection[str] = ()) -> None:
        self.data = posted.copy()
        self.shown = _read_shown(str(posted["shown"])) if "shown" in posted else None
        self.changed = set(stored)
        if self.shown is None:
            return
        for name, now in stored.items():
            typed = [value.replace("\r\n", "\n") for value in posted.getlist(name)]
            before = self.shown.get(name, typed)
            if set(typed) == set(before):
                self.changed.remove(name)
                self.data.setlist(name, list(now))
            elif name in ticks:
                ticked = set(typed) - set(before)
                unticked = set(before) - set(typed)
                self.data.setlist(name, sorted(set(now) - unticked | ticked))


def write_shown(values: Values) -> str:
    return json.dumps(values, ensure_ascii=False)


def values_of(form: forms.BaseForm) -> dict[str, list[str]]:
    """What a browser would post, if nothing in this unbound form were touched."""
    values = {}
    for field in form:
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
    """Say that an edit is saved. `fields` are those of the open page that have a new value."""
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
