"""The one way to change a game: `with changing(game) as game`.

Locks are taken in this order, so that no two transactions can wait for each other:

1. People's rows (`hold_person`), by rising id, with the limits on new guests and on mail.
2. Groups (`groups.membership.hold_group`), by rising id.
3. Games that exist, by rising id. A change that is opened inside another is checked for that.
4. What hangs on those games: seats, prompts, the limits on play, and the outbox.

SQLite has no row locks, so there a transaction takes the database's one write lock as it begins.
"""

from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.models import Game

from .closing import restart_idle_timer
from .public_writes import is_public_write

# The after-commit hook: sent with `code` and `version` once everyone can read that version.
game_changed = Signal()

_NOT_PRIVATE = "A private change must leave all that is public as it is. Use `changing`."


@dataclass
class _Change:
    """An open `with` block. It is shown each SQL statement, and notes the public writes."""

    highest_id: int
    is_private: bool
    wrote_publicly: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        # What an inner change writes is that one's to publish.
        if _innermost.get() is self and is_public_write(sql):
            if self.is_private:
                raise RuntimeError(_NOT_PRIVATE)
            self.wrote_publicly = True
        return execute(sql, *arguments)


_innermost: ContextVar[_Change | None] = ContextVar("innermost_change", default=None)


@contextmanager
def changing(game: Game | int, *, resets_idle: bool = False) -> Iterator[Game]:
    """Lock a game and give it as it is now. At the end, save it and tell its open pages.

    There is nothing to remember: if the block sets a field of the game, or writes any row that
    others may see, the version is raised. If it raises an exception, all of it is undone.

    `resets_idle` is for the acts of people that show the table to be alive, such as a move or a
    message. One that changes nothing resets nothing. The sweep and the bots never pass it, or a
    table would never close.
    """
    pk = _id_of(game)
    with changing_all([pk], resets_idle=[pk] if resets_idle else []) as games:
        yield _only(games)


@contextmanager
def changing_all(ids: Collection[int], *, resets_idle: Container[int] = ()) -> Iterator[list[Game]]:
    """Change several games at once, as `changing` does one."""
    with _open(ids, private=False) as (change, games):
        fields_before = list(map(_fields, games))
        yield games
        wrote_publicly = change.wrote_publicly
        for game, before in zip(games, fields_before, strict=True):
            if wrote_publicly or _fields(game) != before:
                if game.pk in resets_idle:
                    restart_idle_timer(game)
                _publish(game, before)


@contextmanager
def changing_privately(game: Game | int) -> Iterator[Game]:
    """Lock a game for a change that only its maker may know of, such as a plan or notes.

    The version stays, so nobody else can tell that anything happened. A public write is an error.
    """
    with _open([_id_of(game)], private=True) as (_change, games):
        locked = _only(games)
        before = _fields(locked)
        yield locked
        if _fields(locked) != before:
            raise RuntimeError(_NOT_PRIVATE)


@contextmanager
def _open(ids: Collection[int], *, private: bool) -> Iterator[tuple[_Change, list[Game]]]:
    """Hold the games' rows in a transaction. Every other write to them waits until it ends."""
    outer = _innermost.get()
    highest = outer.highest_id if outer else 0
    if any(pk <= highest for pk in ids):
        raise RuntimeError("Inside a change, only a game with a higher id can be changed.")
    change = _Change(max(ids, default=highest), private)
    # The change is closed before the commit, so that what runs after that can open its own.
    with transaction.atomic(), connection.execute_wrapper(change):
        token = _innermost.set(change)
        try:
            games = Game.objects.select_for_update(no_key=True).filter(pk__in=ids)
            yield change, list(games.order_by("pk"))
        finally:
            _innermost.reset(token)


def _publish(game: Game, before: dict[str, str]) -> None:
    game.version += 1
    game.changed_at = timezone.now()
    game.save(
        update_fields=[name for name, now in _fields(game).items() if now != before.get(name)]
    )
    transaction.on_commit(
        partial(game_changed.send_robust, Game, code=game.code, version=game.version)
    )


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
