"""The one way to change a game: `with changing(game) as game`.

Locks are taken in this order, so that no two transactions can wait for each other:

1. A person's row (`User.objects.lock`), with the limits on new guests and on mail to strangers.
2. Games, by rising id. A change that is opened inside another is checked for that.
3. What hangs on those games: seats, prompts, the limits on play, and the outbox.

SQLite has no row locks, so there a transaction takes the database's one write lock as it begins.
"""

from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.models import Game

IDLE_LOBBY = timedelta(days=7)
IDLE_GAME = timedelta(days=30)

# The after-commit hook: sent with `code` and `version` once everyone can read that version.
game_changed = Signal()

_highest_locked_id: ContextVar[int] = ContextVar("highest_locked_id", default=0)


@contextmanager
def changing(game: Game | int, *, resets_idle: bool = False) -> Iterator[Game]:
    """Lock a game and give it as it is now. At the end, save it and tell its open pages.

    There is nothing to remember: if the block writes any row or sets any field of the game, the
    version is raised. If it raises an exception, all of it is undone.

    `resets_idle` is for the acts of people that show the table to be alive, such as a move or a
    message. The sweep and the bots never pass it, or a table would never close.
    """
    pk = _id_of(game)
    with changing_all([pk], resets_idle=[pk] if resets_idle else []) as games:
        yield _only(games)


@contextmanager
def changing_all(ids: Collection[int], *, resets_idle: Container[int] = ()) -> Iterator[list[Game]]:
    """Change several games at once, as `changing` does one."""
    writes = _WriteWatcher()
    with _locked(ids) as games:
        fields_before = list(map(_fields, games))
        with connection.execute_wrapper(writes):
            yield games
        for game, before in zip(games, fields_before, strict=True):
            if game.pk in resets_idle:
                _reset_idle_timer(game)
            if writes.seen or _fields(game) != before:
                _publish(game)


@contextmanager
def changing_privately(game: Game | int) -> Iterator[Game]:
    """Lock a game for a change that only its maker may know of, such as a plan or notes.

    The game is not saved and its version stays, so nobody else can tell that anything happened.
    """
    with _locked([_id_of(game)]) as games:
        locked = _only(games)
        before = _fields(locked)
        yield locked
        if _fields(locked) != before:
            raise RuntimeError("A private change must leave the game as it is. Use `changing`.")


@contextmanager
def _locked(ids: Collection[int]) -> Iterator[list[Game]]:
    """Hold the games' rows in a transaction. Every other write to them waits until it ends."""
    highest = _highest_locked_id.get()
    if any(pk <= highest for pk in ids):
        raise RuntimeError("Inside a change, only a game with a higher id can be changed.")
    token = _highest_locked_id.set(max(ids, default=highest))
    try:
        with transaction.atomic():
            games = Game.objects.select_for_update(no_key=True).filter(pk__in=ids)
            yield list(games.order_by("pk"))
    finally:
        _highest_locked_id.reset(token)


class _WriteWatcher:
    """Notes whether any statement that passes through it does more than read."""

    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")):
            self.seen = True
        return execute(sql, *arguments)


def _publish(game: Game) -> None:
    game.version += 1
    game.changed_at = timezone.now()
    game.save()
    transaction.on_commit(
        partial(game_changed.send_robust, Game, code=game.code, version=game.version)
    )


def _reset_idle_timer(game: Game) -> None:
    if game.is_open and not game.deserted:
        game.closing = False
        game.idle_at = timezone.now() + (IDLE_LOBBY if game.in_lobby else IDLE_GAME)


def _fields(game: Game) -> list[object]:
    return [getattr(game, field.attname) for field in game._meta.concrete_fields]


def _id_of(game: Game | int) -> int:
    return game if isinstance(game, int) else game.pk


def _only(games: list[Game]) -> Game:
    if not games:
        raise Game.DoesNotExist
    return games[0]
