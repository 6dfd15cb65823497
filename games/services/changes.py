"""The one way to change a game: `with changing(game) as game`.

Locks are taken in this order, so that no two transactions can wait for each other:

1. People's rows (`hold_person`), by rising id, with the limits on new guests and on mail.
2. Groups (`groups.membership.hold_group`), by rising id.
3. Games that exist, by rising id. A change that is opened inside another is checked for that.
4. What hangs on those games: seats, prompts, links, the limits on play, and the outbox.

SQLite has no row locks, so there a transaction takes the database's one write lock as it begins.
"""

import logging
from collections.abc import Collection, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.models import Game
from games.services.table.closing import restart_idle_timer

logger = logging.getLogger(__name__)

# This is sent with the game's `code` after the commit, once everyone can read the change.
game_changed = Signal()

_highest_locked_id = ContextVar("highest_locked_id", default=0)


@contextmanager
def changing(game: Game | int, *, resets_idle: bool = False) -> Iterator[Game]:
    """Lock a game and yield a fresh copy. Afterwards, save it and tell its open pages.

    If the block raises an exception, all of it is undone, and nobody is told.

    Pass `resets_idle` when a person does something that shows the table is alive, such as a move or
    a message. The sweep and the bots never pass it, or a table would never close.
    """
    pk = _id_of(game)
    with changing_all([pk], resets_idle=[pk] if resets_idle else []) as games:
        yield _only(games)


@contextmanager
def changing_all(ids: Collection[int], *, resets_idle: Container[int] = ()) -> Iterator[list[Game]]:
    """Change several games at once, as `changing` does one."""
    with _locking(ids) as games:
        fields_before = list(map(_fields, games))
        yield games
        for game, before in zip(games, fields_before, strict=True):
            if game.pk in resets_idle:
                restart_idle_timer(game)
            _publish(game, before)


@contextmanager
def changing_privately(game: Game | int) -> Iterator[Game]:
    """Lock a game for a change that others must not notice, such as a plan or a warning.

    The game keeps its version, unless the block changes the game's own row, as any move does, or
    sets its `has_news`.
    """
    with _locking([_id_of(game)]) as games:
        locked = _only(games)
        before = _fields(locked)
        yield locked
        if locked.has_news or _fields(locked) != before:
            _publish(locked, before)


@contextmanager
def _locking(ids: Collection[int]) -> Iterator[list[Game]]:
    """Hold the games' rows in a transaction. Every other write to them waits until it ends."""
    highest = _highest_locked_id.get()
    if any(pk <= highest for pk in ids):
        raise RuntimeError("Inside a change, only a game with a higher id can be changed.")
    # The change is closed before the commit, so that what runs after that can open its own.
    with transaction.atomic():
        token = _highest_locked_id.set(max(ids, default=highest))
        try:
            games = Game.objects.select_for_update(no_key=True).filter(pk__in=ids)
            yield list(games.order_by("pk"))
        finally:
            _highest_locked_id.reset(token)


def _publish(game: Game, before: dict[str, str]) -> None:
    game.version += 1
    game.changed_at = timezone.now()
    game.save(
        update_fields=[name for name, now in _fields(game).items() if now != before.get(name)]
    )
    transaction.on_commit(partial(game_changed.send_robust, Game, code=game.code))


def _fields(game: Game) -> dict[str, str]:
    """The game's fields as text, so that a change inside one of its JSON values shows too."""
    fields = (field for field in game._meta.concrete_fields if not field.primary_key)
    return {field.attname: repr(getattr(game, field.attname)) for field in fields}


def _id_of(game: Game | int) -> int:
    return game if isinstance(game, int) else game.pk


def _only(games: list[Game]) -> Game:
    if not games:
        raise Game.DoesNotExist
    return games[0]


@contextmanager
def sparing_other_games(work: str, game_pk: int) -> Iterator[None]:
    """Log a failure in the work on one game, so that a damaged one does not stop all others."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # the database is in trouble, so the next sweep must do all of this again
    except Exception:
        logger.exception("%s failed for game %s", work, game_pk)
