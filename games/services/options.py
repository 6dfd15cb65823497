"""A table's settings that can change while it is open, and a seat's own."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import HOUR, Limit
from accounts.delivery import destinations
from accounts.models import User
from games.models import Game, Seat, new_token

from .base import lock, publish, require_host, seat_of

CHAT_HOOKS = Limit("chat hooks", 10, HOUR)  # a person


@transaction.atomic
def allow_spectators(game: Game, by: User, *, allowed: bool) -> None:
    game = lock(game)
    require_host(game, by)
    game.spectator_key = (game.spectator_key or new_token()) if allowed else ""
    publish(game)


@transaction.atomic
def share(game: Game, by: User, *, shared: bool) -> None:
    """Any of a finished game's players can make its link, or withdraw it."""
    game = lock(game)
    seat_of(by, list(game.seats.all()))
    if not game.is_finished:
        raise Refused(_("The game is not over yet."))
    game.share_key = (game.share_key or new_token()) if shared else ""
    publish(game)


@transaction.atomic
def set_chat_hook(game: Game, by: User, url: str) -> None:
    """An empty address turns it off. Posts are in the language of the host who sets it."""
    game = lock(game)
    require_host(game, by)
    if url and not game.is_open:
        raise Refused(_("The game is over."))
    CHAT_HOOKS.spend(by.pk)
    old = game.chat_hook
    game.chat_hook = None
    if url:
        reader = {"language": get_language(), "zone": timezone.get_current_timezone_name()}
        game.chat_hook = destinations.add_chat(url, reader, label=f"game {game.code}")
    publish(game)
    if old:
        old.delete()


def mute_game(game: Game, user: User, *, muted: bool) -> None:
    seat = seat_of(user, list(game.seats.all()))
    Seat.objects.filter(pk=seat.pk, user=user).update(muted=muted)


def mark_seen(game: Game, seat: Seat) -> None:
    if seat.seen_moves is None or seat.seen_moves < game.move_count:
        Seat.objects.filter(pk=seat.pk, user=seat.user_id).update(seen_moves=game.move_count)
