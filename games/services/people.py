"""What happens to a person's games when their account ends or joins another."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import translation

from accounts.models import User
from games.models import Announcement, Game, Message, Notebook, Plan, Result

from . import lobby, seats
from .base import lock, publish


@transaction.atomic
def delete_account(user: User) -> None:
    """Games go on with a bot, and in finished ones the seat stays without a name."""
    _forget_titles(user)
    leave_open_games(user)
    for private in (Plan, Notebook):
        private.objects.filter(seat__user=user).delete()
    _forget_in_admin_log(User, [user.pk])
    user.seats.update(name="")
    Announcement.objects.filter(former=user).update(former_name="")
    Result.objects.filter(seat__user=user).update(former=user.pk)
    _sat_at(user).update(version=F("version") + 1)
    if deeds := LogEntry.objects.filter(user=user):
        # The admin's log must outlive an admin, so an empty account is left for it to point at.
        deeds.update(user=User.objects.create(name="A former admin", is_active=False, password="!"))
    user.delete()


def _sat_at(user: User) -> QuerySet[Game]:
    left = Announcement.objects.filter(former=user).values("game")
    return Game.objects.filter(Q(pk__in=user.seats.values("game")) | Q(pk__in=left))


def _forget_titles(user: User) -> None:
    """A table with no title of its own is named for its host, and its rematches keep that."""
    names = {user.name, *user.seats.values_list("name", flat=True)}
    titles = set[str]()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.update(map(lobby.default_title, names))
    games = _sat_at(user)
    while named := dict(games.filter(title__in=titles).values_list("pk", "rematch")):
        _forget_in_admin_log(Game, named)
        Game.objects.filter(pk__in=named).update(title="Secret Partners", version=F("version") + 1)
        games = Game.objects.filter(pk__in=named.values())


def _forget_in_admin_log(model: type[Game | User], pks: Iterable[int]) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    entries.filter(object_id__in=[str(pk) for pk in pks]).update(object_repr="(name deleted)")


@transaction.atomic
def block(user: User) -> None:
    leave_open_games(user)
    user.is_active = False
    user.save(update_fields=["is_active"])


def leave_open_games(user: User) -> None:
    for game_pk in _game_pks(user):
        if (game := lock(game_pk)).is_open:
            seats.leave(game, user)


@transaction.atomic
def bring_games(guest: User, user: User) -> None:
    """Move a guest's seats to an account. Where both sit at one table, the guest's is given up."""
    shared = set(_game_pks(user))
    for game in map(lock, _game_pks(guest)):
        if game.pk in shared:
            continue
        game.seats.filter(user=guest).update(user=user)
        if game.host_id == guest.pk:
            game.host = user
        publish(game)
    Message.objects.filter(author=guest).update(author=user)
    Announcement.objects.filter(former=guest).update(former=user)
    guest.destinations.exclude(channel="email").update(user=user)
    delete_account(guest)


def _game_pks(user: User) -> list[int]:
    return list(user.seats.order_by("game_id").values_list("game", flat=True))
