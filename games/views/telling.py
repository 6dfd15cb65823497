"""The answer to how a newcomer wants to be told of their turns. Push has a route of its own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links
from accounts.common import limits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.delivery import destinations
from accounts.delivery.forms import MailboxForm
from games.presenters.hints import HintKind

from .context import remember_dismissal
from .visits import visit_of


@require_POST
def tell_me(request: SignedInRequest, code: str) -> HttpResponse:
    """Take an address, or with none a "no thanks". Either way the question is not asked again."""
    game = visit_of(request, code, seated=True).game
    try:
        if address := cleaned(MailboxForm(request.POST))["email"]:
            _set_address(request, address)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        remember_dismissal(request, HintKind.TELL_ME, occasion="")
    return redirect(game)


def _set_address(request: SignedInRequest, address: str) -> None:
    user = request.user
    if links.came_by_link(request) and not user.is_guest:
        raise Refused(_("You came by a personal link. This needs your password."))
    limits.ADDRESS_CHANGES.spend(user.pk)
    destinations.set_mailbox(user, address)
    mailbox = destinations.mailbox(user)
    if mailbox and not mailbox.confirmed:
        messages.success(request, _("Saved. Open the mail that we sent, to confirm the address."))
    else:
        messages.success(request, _("Saved."))
