"""Changing a game without `changing`: the caller locks, and each step publishes for itself."""

from contextlib import suppress

from django.db import transaction

from accounts.common.errors import Refused
from accounts.models import User
from games.models import Game, Seat
from games.services import changes, ending, lobby, presence, prompts
from games.services.checks import Actor, require_running
from games.services.move_batch import MoveBatch


def lock(game: Game | int) -> Game:
    assert transaction.get_connection().in_atomic_block, "a lock lasts only in a transaction"
    return Game.objects.select_for_update(no_key=True).get(pk=changes._id_of(game))


def lock_running(game: Game) -> Game:
    game = lock(game)
    require_running(game)
    return game


def stir(game: Game) -> None:
    changes.restart_idle_timer(game)


def publish(game: Game) -> None:
    changes._publish(game, before={})


class Turns(MoveBatch):
    def save(self, *, changed: bool = False) -> None:
        asked_before = self._asked_people()
        super().save()
        if changed or self.made or self._asked_people() - asked_before:
            publish(self.game)

    def _asked_people(self) -> set[tuple[int, int]]:
        return set(self.game.prompts.filter(unattended=False).values_list("seat", "turn"))


def close(game: Game, by: Actor | None = None) -> None:
    ending.mark_cancelled(game, by)
    publish(game)


def stand_up(game: Game, user: User) -> None:
    lobby.free_seat(game, user)
    stir(game)
    publish(game)


def count_miss(turns: MoveBatch, seat: Seat) -> None:
    presence.mark_missed(turns, seat)


def come_back(turns: MoveBatch, seat: Seat) -> None:
    was_deserted = turns.game.deserted
    presence.mark_present(turns, seat)
    if was_deserted:
        stir(turns.game)


def take_roll_call(game: Game, seats: list[Seat]) -> None:
    was_deserted = game.deserted
    presence.check_who_is_left(game, seats)
    if was_deserted:
        stir(game)


def remind(game: Game) -> None:
    """It was no error that nobody could be reached."""
    with changes.changing(game) as locked:
        require_running(locked)
    with suppress(Refused):
        prompts.send_reminder(game)
