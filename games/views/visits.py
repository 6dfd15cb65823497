"""Letting a reader in at a table, and answering them with one of its pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.common.errors import Gone, NotAllowed, Refused, SignInFirst
from games.models import Game, Seat
from games.models.game import SCREEN_KEY_MARK
from games.presenters.game import public_game
from games.presenters.links import game_path
from games.presenters.table_at_version import table_at_version
from games.presenters.visit import Visit
from games.selectors import groups, screens
from games.selectors.roster import once_sat_at
from games.selectors.state import own_seat
from games.services import options

_READS_OF_A_MOVING_TABLE = 3


class ScreenEnded(Gone):
    template = "game/screen_ended.html"


def visit_of(request: HttpRequest, code: str, *, seated: bool = False) -> Visit:
    """Let in a player, or unless it is for the `seated` alone, a spectator with the table's key.

    To a stranger, a private table looks the same as none.
    """
    key = "" if seated else request.GET.get("key", "")
    if not (request.user.is_authenticated or key):
        raise SignInFirst
    for _attempt in range(_READS_OF_A_MOVING_TABLE):
        game, seat = admit(code, request.user.pk, key)
        if seated and not seat:
            raise Gone(_why_no_seat(game, request.user.pk))
        table = table_at_version(game)
        if table.is_whole:
            break
    if seat:
        return Visit(game, table, seat)
    return Visit(game, table, None, key, watcher=None if key else request.user.pk)


def render_page(
    request: HttpRequest, template: str, visit: Visit, page: object, refusal: Refused | None = None
) -> HttpResponse:
    """Answer with one of a game's pages, whose template gets `game`, `me` and `page`."""
    context = {
        "game": public_game(visit.game, visit.key),
        "me": visit.role,
        "page": page,
        "problem": refusal,
    }
    return render(request, template, context, status=refusal.status if refusal else 200)


def redirect_to_table(visit: Visit) -> HttpResponse:
    return redirect(game_path("table", visit.game.code, visit.key))


def admit(code: str, user: int | None, key: str) -> tuple[Game, Seat | None]:
    """Find the game and the reader's seat, or none for a valid key.

    A member of its group may watch if the group allows it, and whoever once sat there may read the
    game when it is finished. Anybody else is refused.
    """
    # A shared screen must never show a hand, whoever is signed in on it, even once it is withdrawn.
    is_screen = key.startswith(SCREEN_KEY_MARK)
    if user and not is_screen and (seat := own_seat(code, user)):
        return seat.game, seat
    game = get_object_or_404(Game, code=code)
    if is_screen:
        game = _admit_screen(game, key)
    keys = [game.spectator_key, game.screen_key, game.share_key if game.is_finished else ""]
    if key and any(constant_time_compare(key, valid) for valid in keys):
        if game.is_open and groups.is_removed(game.group_id, user):
            raise NotAllowed(_("The host has removed you from this group."))
        return game, None
    member = None if key else groups.active_member(game.group_id, user)
    if member and groups.may_watch(member, game):
        return game, None
    if user and once_sat_at(game, user):
        if game.is_finished:
            return game, None
        if game.is_running and groups.can_undo_handover(game.group_id, user):
            raise Gone(
                _("The host has handed your seat to another browser. My games can undo that.")
            )
        if game.is_running:
            raise Gone(
                _("Your seat has passed to somebody else. You can read the game when it ends.")
            )
        raise Gone(_("The game was cancelled."))
    raise Http404


def _admit_screen(game: Game, key: str) -> Game:
    """Refuse a screen whose link has ended, and give the game that one follows on to its key."""
    is_shown = constant_time_compare(key, game.screen_key)
    shown = game if is_shown else screens.shown_with(key, game).filter(rematch=game).first()
    if not shown:
        return game
    if not screens.working_key(shown):
        raise ScreenEnded(_("Its link ended 12 hours after the last game that it showed."))
    return game if is_shown else options.follow_screen(shown, game)


def _why_no_seat(game: Game, user: int | None) -> str:
    if once_sat_at(game, user):
        return _("Your seat at this table has passed to somebody else.")
    return _("You have no seat at this table.")
