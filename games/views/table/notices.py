"""The answer to how a newcomer wants to be told of their turns. Push has a route of its own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.delivery.forms import MailboxForm
from accounts.views.notices import save_address
from games.presenters.table.hints import HintKind
from games.views.context import remember_dismissal
from games.views.visits import visit_of


@require_POST
def tell_me(request: SignedInRequest, code: str) -> HttpResponse:
    """Take an address, or with none a "no thanks". Either way the question is not asked again."""
    game = visit_of(request, code, seated=True).game
    try:
        if request.POST.get("email"):
            address = cleaned(MailboxForm(request.POST))["email"]
            messages.success(request, save_address(request, address))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        remember_dismissal(request, HintKind.TELL_ME, occasion="")
    return redirect(game)
