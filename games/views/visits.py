"""Letting a reader in at a table, and answering them with one of its pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.common.errors import Gone, Refused, SignInFirst
from games.models import Game
from games.presenters.game import PublicGame
from games.presenters.paths import game_path
from games.presenters.table.public_table import public_table
from games.presenters.visit import Visit
from games.selectors.roster import once_sat_at
from games.services.access import Access, access_game

_READS_OF_A_MOVING_TABLE = 3


def visit_of(request: HttpRequest, code: str, *, seated: bool = False) -> Visit:
    """Let in a player, or a spectator with a key. With `seated`, only a player is let in.

    To a stranger, a private table looks the same as none.
    """
    for _attempt in range(_READS_OF_A_MOVING_TABLE):
        game, seat, link = access_of(request, code, by_link=not seated)
        if seated and not seat:
            raise Gone(_why_no_seat(game, request.user.pk))
        table = public_table(game)
        if table.is_of_one_moment:
            break
    return Visit(game, table, seat, link, reader=None if link else request.user.pk)


def access_of(request: HttpRequest, code: str, *, by_link: bool = True) -> Access:
    """Let the reader in, and send somebody who has neither a sign-in nor a key to sign in."""
    key = request.GET.get("key", "") if by_link else ""
    if not (request.user.is_authenticated or key):
        raise SignInFirst
    return access_game(code, request.user.pk, key)


def render_page(
    request: HttpRequest, template: str, visit: Visit, page: object, refusal: Refused | None = None
) -> HttpResponse:
    """Answer with one of a game's pages, whose template gets `game`, `me` and `page`."""
    context = {
        "game": PublicGame(visit.game, visit.key),
        "me": visit.role,
        "page": page,
        "problem": refusal,
    }
    return render(request, template, context, status=refusal.status if refusal else 200)


def redirect_to_table(visit: Visit) -> HttpResponse:
    return redirect(game_path("table", visit.game.code, visit.key))


def _why_no_seat(game: Game, user: int | None) -> str:
    if once_sat_at(game, user):
        return _("Your seat at this table has passed to somebody else.")
    return _("You have no seat at this table.")
