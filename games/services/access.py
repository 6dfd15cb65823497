"""Who may open what. Pages, streams, files and pictures all ask here."""

from typing import NamedTuple

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.common.errors import Gone
from games.models import Game, Link, Member, Seat
from games.selectors import groups, hand_overs
from games.selectors.state import own_seat

from . import links
from .checks import refuse_removed

Purpose = Link.Purpose


class ScreenEnded(Gone):
    template = "table/pages/screen_ended.html"


class Access(NamedTuple):
    """A reader's access to a game: by a seat, by a link, or as a member or former player."""

    game: Game
    seat: Seat | None = None
    link: Link | None = None


def access_game(code: str, user: int | None, key: str) -> Access:
    """Let a reader in at a table, or refuse them. A stranger gets a 404, as if it didn't exist."""
    link = _link_to(code, key) if key else None
    # A shared screen must never show a hand, whoever is signed in on it, even once it has ended.
    if link and link.is_screen and not link.works:
        raise ScreenEnded(_("It was turned off, or 12 hours have passed since its last game."))
    if user and not (link and link.is_screen) and (seat := own_seat(code, user)):
        return Access(seat.game, seat)
    game = get_object_or_404(Game, code=code)
    if link and link.works:
        if game.is_open:
            refuse_removed(game.group_id, user)
        return Access(game, link=link)
    if user and groups.has_played(game, user):
        _require_end(game, user)
        return Access(game)
    member = groups.active_member(game.group_id, user)
    if member and groups.may_watch(member, game):
        return Access(game)
    if link:
        raise Gone(_("This link has been withdrawn."))
    if user and game.in_lobby and Member.objects.filter(group=game.group_id, user=user).exists():
        raise Gone(_("You have no seat at this table. If you had one, the host has freed it."))
    raise Http404


def access_invitation(key: str, user: int | None) -> Link:
    """Find a group's link or a lobby's invitation by its key.

    Once a group's link is closed, it works only for members, and invitations don't work at all.
    """
    invitations = Link.objects.filter(purpose__in=[Purpose.GROUP, Purpose.INVITATION])
    link = invitations.working().filter(key=key).select_related("group", "game__group").first()
    if not link:
        raise Gone(_("This link no longer works. Members find the group under My games."))
    group = link.game.group if link.game else link.group
    if group:
        refuse_removed(group.pk, user)
        if not (group.link_is_open or (link.group and groups.active_member(group.pk, user))):
            raise Gone(_("This link has been closed. Ask the host for a new one."))
    return link


def access_seat(key: str, user: int | None) -> Link:
    """Find a seat's link. Once it is used, it works only to lead its taker to the table."""
    link = get_object_or_404(Link.objects.select_related("game"), key=key, purpose=Purpose.SEAT)
    assert link.game
    refuse_removed(link.game.group_id, user)
    if link.works or (user and link.used_by_id == user):
        return link
    if link.used_by_id:
        raise Gone(_("This link has been used. If that was you, open your personal link."))
    raise Gone(_("This link has been withdrawn."))


def _link_to(code: str, key: str) -> Link:
    """Find the link with this key that shows the game.

    A shared screen's key from the previous game also works, since a screen follows to the rematch.
    """
    showing = [Purpose.SPECTATOR, Purpose.SCREEN, Purpose.RESULT]
    with_key = Link.objects.filter(key=key, purpose__in=showing)
    if link := with_key.filter(game__code=code).first():
        return link
    screen = get_object_or_404(with_key, purpose=Purpose.SCREEN, game__rematch__code=code)
    if followed := links.follow_screen(screen) if screen.works else screen:
        return followed
    raise Http404


def _require_end(game: Game, user: int) -> None:
    """Keep somebody who has lost their seat out until the game is over, and tell them why."""
    if game.is_finished:
        return
    if not game.is_running:
        raise Gone(_("The game was cancelled."))
    if hand_overs.undoable(user).filter(group=game.group_id or 0).exists():
        raise Gone(_("Your seat has been handed over. You can undo that under My games."))
    raise Gone(_("Your seat has passed to somebody else. You can read the game when it ends."))
