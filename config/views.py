"""The health checks, and the pages for errors."""

import sys

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Game
from games.presenters.health import site_health
from games.selectors.health import disk_is_full

from .ops import backup_folder, database


def healthz(request: HttpRequest) -> HttpResponse:
    """Tell a load balancer whether this process can serve games."""
    try:
        Game.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")


def health(request: HttpRequest) -> HttpResponse:
    """Tell monitoring whether the work behind the pages is being done, and the data is safe."""
    report = site_health()
    # Anybody can read this, so it has no paths.
    latest = getattr(backup_folder.latest(), "name", None)
    problems = list(report.problems)
    if database.was_damaged_lately():
        way_back = f"The latest backup is {latest}." if latest else "The site has made no backup."
        problems.insert(0, f"The database is damaged. {way_back}")
    if backup_folder.failure():
        problems.append("The daily backup fails. The doctor and the admin say why.")
    answer = report._asdict() | {"problems": problems, "latest_backup": latest}
    return JsonResponse(answer, status=503 if problems else 200)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    problem = _("That form is too old, or cookies are off. Go back, reload and try again.")
    return render(request, "refused.html", {"problem": problem}, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer a crash in plain text, since a page needs the database."""
    plain = "text/plain; charset=utf-8"
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        text = _("The site is busy or restarting. Try again in a moment.")
        if disk_is_full():
            text = _("The site’s disk is full, so that was not saved. The clocks are stopped.")
        return HttpResponse(text, plain, status=503, headers={"Retry-After": "2"})
    return HttpResponse(_("Something went wrong on our side. Please try again."), plain, status=500)
