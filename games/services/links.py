"""Making and withdrawing the links that show a game."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, Refused
from accounts.models import User
from games.models import Game, Link
from games.models.link import SCREEN_LASTS
from games.selectors import groups, links

from .changes import changing, changing_all
from .checks import refuse_removed, require_finished, require_host, require_seat

Purpose = Link.Purpose


def allow_spectators(game: Game, by: User, *, allowed: bool) -> None:
    with changing(game) as game:
        require_host(game, by)
        working = links.of(game, Purpose.SPECTATOR)
        if working.exists() == allowed:
            raise AlreadySo
        if allowed:
            game.links.create(purpose=Purpose.SPECTATOR)
        else:
            working.withdraw()


def share(game: Game, by: User, *, shared: bool) -> None:
    """Make a link to a finished game, or withdraw every link to it. Any of its players can."""
    with changing(game) as game:
        if not groups.held_to_end(game, by.pk):
            require_seat(game, by)
        require_finished(game)
        if not shared:
            game.links.exclude(purpose=Purpose.INVITATION).withdraw()
        elif not links.of(game, Purpose.RESULT).exists():
            game.links.create(purpose=Purpose.RESULT)


def allow_screen(game: Game, by: User) -> None:
    """Make the shared screen's link. The screen shows the group's link only if `by` is a member."""
    with changing(game) as game:
        require_host(game, by)
        refuse_removed(game.group_id, by.pk)
        if links.of(game, Purpose.SCREEN).exists():
            return
        ends_at = game.ended_at and game.ended_at + SCREEN_LASTS
        if ends_at and ends_at <= timezone.now():
            raise Refused(_("This game ended over 12 hours ago, so no screen can show it."))
        group = game.group if groups.active_member(game.group_id, by.pk) else None
        game.links.create(purpose=Purpose.SCREEN, group=group, ends_at=ends_at)


def stop_screen(game: Game, by: User) -> None:
    """Withdraw the shared screen's link from every game that it has shown."""
    shown = links.sharing_keys_with(links.of(game, Purpose.SCREEN))
    with changing_all({game.pk, *shown.values_list("game", flat=True)}) as games:
        require_host(next(one for one in games if one.pk == game.pk), by)
        shown.withdraw()


def follow_screen(screen: Link) -> Link | None:
    """Take a screen on to its game's rematch, if that is open and has no screen of its own."""
    assert screen.game
    with changing(screen.game.rematch_id or 0) as rematch:
        if followed := rematch.links.filter(key=screen.key).first():
            return followed
        if not links.may_follow(screen.key, rematch):
            return None
        Link.objects.filter(key=screen.key).working().update(ends_at=None)
        return rematch.links.create(key=screen.key, purpose=Purpose.SCREEN, group=screen.group)
