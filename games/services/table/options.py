"""A table's settings that can change while it is open, and a seat's own."""

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo
from accounts.delivery import destinations
from accounts.delivery.notice import Notice
from accounts.links import absolute
from accounts.models import User
from games.models import Game, Seat
from games.services.changes import changing, changing_privately
from games.services.checks import require_host, require_open, require_seat
from games.services.groups.options import CHAT_HOOKS, store_chat_hook


def set_chat_hook(game: Game, by: User, url: str) -> None:
    """Set the table's webhook, which posts in the host's language. An empty URL removes it.

    The URL is kept only if a test post gets through. If the group's host sets it, it applies to the
    whole group.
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
            game.chat_hook = destinations.add_webhook(url, reader, label=f"game {game.code}")


def _try_chat_hook(game: Game, by: User, url: str) -> None:
    with changing_privately(game) as game:
        require_host(game, by)
        require_open(game)
        CHAT_HOOKS.spend(by.pk)
    line = _("This table will post here.")
    destinations.try_webhook(url, Notice(game.title, (line,), absolute(game.get_absolute_url())))


def mute_game(game: Game, user: User, *, muted: bool) -> None:
    with changing_privately(game) as game:
        seat = require_seat(game, user)
        if seat.muted == muted:
            raise AlreadySo
        seat.muted = muted
        seat.save(update_fields=["muted"])


def mark_seen(game: Game, seat: Seat, moves: int | None = None) -> None:
    """Record how many moves the seat has seen (by default all), so the next recap starts there.

    This does not change the game, so it takes no lock.
    """
    moves = game.move_count if moves is None else min(moves, game.move_count)
    if seat.seen_moves is None or seat.seen_moves < moves:
        behind = Seat.objects.filter(pk=seat.pk, user=seat.user_id).exclude(seen_moves__gte=moves)
        behind.update(seen_moves=moves)
        seat.seen_moves = moves
