"""A hint, for whoever practises alone."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.common.errors import NotAllowed
from games.presenters.advice import advice_for

from .table import show
from .visits import redirect_to_table, visit_of


@require_safe
def advice(request: HttpRequest, code: str) -> HttpResponse:
    """Answer with the table, and the hint in its dock."""
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_running:
        return redirect_to_table(visit)
    if not visit.at_version.gives_advice:
        raise NotAllowed(_("Hints are only for practising alone."))
    return show(request, visit, advice=advice_for(visit.view, visit.names))
