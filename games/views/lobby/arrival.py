"""Giving a seat or a place to whoever has filled in a form, as a new guest if need be."""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import guests, sessions
from accounts.common.errors import Refused
from accounts.models import User
from games.forms.lobby import SitDownForm
from games.models import Game, Group, HandOver


def seat_or_show(
    request: HttpRequest,
    form: SitDownForm,
    seat_them: Callable[[User], Game | Group],
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """Seat whoever has filled the form in, or else show its page.

    Somebody who is refused a seat leaves no guest behind, and keeps what they typed.
    """
    if not form.is_valid():
        return render(request, template, context)
    data = form.cleaned_data
    try:
        with transaction.atomic():
            user = reader_or_new_guest(request, data.get("name", ""))
            destination = seat_them(user)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return render(request, template, context, status=refusal.status)
    sessions.sign_in(request, user, by_link=True)
    return redirect(destination)


def is_known(request: HttpRequest) -> bool:
    """Whether we have this visitor's own name.

    Practice makes a guest without asking for one, and a request for a place under that place's.
    """
    user = request.user
    if not isinstance(user, User) or guests.is_unnamed(user):
        return False
    has_only_asked = HandOver.objects.filter(taker=user, taker__memberships=None, taker__seats=None)
    return not (user.is_guest and has_only_asked.exists())


def reader_or_new_guest(request: HttpRequest, name: str) -> User:
    """Whoever is signed in, or else a new guest with this name."""
    user = request.user
    if not isinstance(user, User):
        return guests.new_guest(request, name)
    if not is_known(request):
        guests.name_guest(user, name)
    return user
