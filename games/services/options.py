"""A table's settings that can change while it is open, and a seat's own."""

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.delivery import destinations
from accounts.delivery.notice import Notice
from accounts.links import absolute
from accounts.models import User
from games.models import Game, Seat, new_token
from games.models.game import new_screen_key
from games.selectors import screens
from games.selectors.groups import active_member

from .changes import changing, changing_all, changing_privately
from .checks import require_finished, require_host, require_open, require_seat
from .groups import membership
from .groups.options import CHAT_HOOKS, store_chat_hook


def allow_spectators(game: Game, by: User, *, allowed: bool) -> None:
    with changing(game) as game:
        require_host(game, by)
        game.spectator_key = (game.spectator_key or new_token()) if allowed else ""


def allow_screen(game: Game, by: User, *, allowed: bool) -> Game:
    """Make the link to the shared screen, or withdraw it from every game that it has shown."""
    shown = screens.shown_with(game.screen_key, game) if game.screen_key and not allowed else []
    with changing_all({game.pk, *(one.pk for one in shown)}) as games:
        game = next(one for one in games if one.pk == game.pk)
        require_host(game, by)
        membership.refuse_removed(game.group, by)
        if not allowed:
            for one in games:
                one.screen_key = ""
        elif not screens.working_key(game):
            if not screens.is_recent(game):
                raise Refused(_("This game ended over 12 hours ago, so no screen can show it."))
            game.screen_key = new_screen_key(shows_group=bool(active_member(game.group_id, by.pk)))
    return game


def follow_screen(last: Game, rematch: Game) -> Game:
    """Give a rematch the key of the screen that has come on to it from the last game."""
    with changing_all([last.pk, rematch.pk]) as (last, rematch):
        if screens.may_follow(last.screen_key, rematch):
            rematch.screen_key = last.screen_key
    return rematch


def share(game: Game, by: User, *, shared: bool) -> None:
    """Make a link to a finished game, or withdraw every link to it. Any of its players can."""
    with changing(game) as game:
        require_seat(game, by)
        require_finished(game)
        game.share_key = (game.share_key or new_token()) if shared else ""
        if not shared:
            # These open the finished game too.
            game.spectator_key = game.screen_key = ""


def set_chat_hook(game: Game, by: User, url: str) -> None:
    """Have the table post to a webhook, in the host's language. An empty address turns it off.

    The address is kept only if a test post gets through. A group's host sets it for the group.
    """
    if url:
        _try_chat_hook(game, by, url)
    require_host(game, by)
    if (group := game.group) and group.host == by:
        store_chat_hook(group, by, url)
        return
    with changing(game) as game:
        require_host(game, by)
        if game.chat_hook and not (game.group and game.group.chat_hook == game.chat_hook):
            game.chat_hook.delete()
        game.chat_hook = None
        if url:
            reader = {"language": get_language(), "zone": timezone.get_current_timezone_name()}
            game.chat_hook = destinations.add_chat(url, reader, label=f"game {game.code}")


def _try_chat_hook(game: Game, by: User, url: str) -> None:
    with changing_privately(game) as game:
        require_host(game, by)
        require_open(game)
        CHAT_HOOKS.spend(by.pk)
    line = _("This table will post here.")
    destinations.try_chat(url, Notice(game.title, (line,), absolute(game.get_absolute_url())))


def mute_game(game: Game, user: User, *, muted: bool) -> None:
    with changing_privately(game) as game:
        seat = require_seat(game, user)
        if seat.muted != muted:
            seat.muted = muted
            seat.save(update_fields=["muted"])


def mark_seen(game: Game, seat: Seat, moves: int | None = None) -> None:
    """Move the seat's bookmark on to this many moves, or else to the last, for the next recap.

    This is the reader's place and no change to the game, so it takes no lock.
    """
    moves = game.move_count if moves is None else min(moves, game.move_count)
    if seat.seen_moves is None or seat.seen_moves < moves:
        behind = Seat.objects.filter(pk=seat.pk, user=seat.user_id).exclude(seen_moves__gte=moves)
        behind.update(seen_moves=moves)
        seat.seen_moves = moves
