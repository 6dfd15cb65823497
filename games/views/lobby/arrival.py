"""Giving a seat or a place to whoever has filled in a form, as a new guest if need be."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import guests, links, sessions
from accounts.common.errors import Refused
from accounts.models import User
from games.forms.lobby import SitDownForm
from games.models import Game, Group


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
            user = reader_or_new_guest(request, data.get("name", ""), data.get("email", ""))
            destination = seat_them(user)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return render(request, template, context, status=refusal.status)
    sessions.sign_in(request, user, by_link=True)
    if data.get("email") and not settings.SENDS_MAIL:
        messages.info(request, _("This site sends no mail yet, so none was sent."))
    return redirect(destination)


def is_known(request: HttpRequest) -> bool:
    """Whether we have this visitor's name. A practice game makes a guest without asking for one."""
    user = request.user
    # The form that asks for a name also takes an address, which a notice's reader may not give.
    return isinstance(user, User) and (links.came_by_notice(request) or not guests.is_unnamed(user))


def reader_or_new_guest(request: HttpRequest, name: str, address: str = "") -> User:
    """Whoever is signed in, or else a new guest with this name and address."""
    user = request.user
    if not isinstance(user, User):
        return guests.new_guest(request, name, address)
    if not is_known(request):
        guests.name_guest(user, name, address)
    return user
