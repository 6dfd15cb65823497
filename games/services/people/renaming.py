"""Carrying a person's new name to their groups and open games. Finished games keep the old one."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from accounts.models import User
from games.models import AnnouncementKind, Game, Seat
from games.services.announcements import announce
from games.services.changes import changing_all
from games.services.groups import membership
from games.services.groups import people as group_people
from games.services.lobby import naming


def follow_name(instance: User, update_fields: Collection[str] | None, **signal: Any) -> None:
    """Rename a person's seats when their name is saved.

    This is a `post_save` receiver because the accounts app can't call the games app.
    """
    if update_fields and "name" in update_fields:
        rename_seats(instance)


@transaction.atomic
def rename_seats(user: User) -> None:
    if not (stored := User.objects.lock(user)):
        return
    group_people.rename(stored, membership.hold_groups_of(stored))
    misnamed = stored.seats.filter(game__ended_at=None).exclude(name=stored.name)
    with changing_all(set(misnamed.values_list("game", flat=True))) as games:
        for game in games:
            if game.is_open and (seat := game.seats.filter(user=stored).first()):
                _rename(game, seat, stored.name)


def _rename(game: Game, seat: Seat, wanted: str) -> None:
    """Rename a seat so that the others can still tell whose it is."""
    old = seat.name
    seat.name = naming.free_name(wanted, game.seats.exclude(pk=seat.pk))
    if seat.name == old:
        return
    first = seat.was_called or old
    seat.was_called = "" if first == seat.name else first
    seat.save(update_fields=["name", "was_called"])
    retitled = dict(zip(naming.default_titles(old), naming.default_titles(seat.name), strict=True))
    game.title = retitled.get(game.title, game.title)
    if game.is_running:
        announce(game, AnnouncementKind.RENAMED, seat=seat, former=seat.user_id, former_name=old)
