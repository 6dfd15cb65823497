"""What happens to a person's games when their account ends or joins another."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import translation

from accounts.models import Channel, User
from games.models import Announcement, Game, Message, Notebook, Plan, Result

from . import naming, seats
from .changes import changing_all


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase a person. Games go on with a bot, and in finished ones the seat stays, nameless."""
    if not User.objects.lock(user):
        return  # the first half of a double click has done it
    with changing_all(_games_that_mention(user), resets_idle=_seated_at(user)) as games:
        _erase(user, games)


@transaction.atomic
def block(user: User) -> None:
    """Shut a person out, and give their seats to bots."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    leave_open_games(user)


def leave_open_games(user: User) -> None:
    open_games = user.seats.filter(game__ended_at=None)
    ids = set(open_games.values_list("game", flat=True))
    with changing_all(ids, resets_idle=ids) as games:
        _leave(user, games)


@transaction.atomic
def bring_games(guest: User, user: User) -> None:
    """Move a guest's seats to an account. Where both sit at one table, the guest's is given up."""
    if not User.objects.lock(guest):
        return  # the first half of a double click has done it
    without_look = User.objects.filter(pk=user.pk, colour="", emblem="")
    without_look.update(colour=guest.colour, emblem=guest.emblem)
    shared = _seated_at(guest) & _seated_at(user)
    with changing_all(_games_that_mention(guest), resets_idle=shared) as games:
        moving = _seated_at(guest) - _seated_at(user)
        guest.seats.filter(game__in=moving).update(user=user)
        for game in games:
            if game.pk in moving and game.host_id == guest.pk:
                game.host = user
        Message.objects.filter(author=guest).update(author=user)
        Announcement.objects.filter(former=guest).update(former=user)
        guest.destinations.exclude(channel=Channel.EMAIL).update(user=user)
        _erase(guest, games)


def _erase(user: User, games: list[Game]) -> None:
    """Delete the person, and every trace of their name in these locked games."""
    named_for_them = _games_named_for(user)
    _forget_in_admin_log(Game, named_for_them)
    _forget_in_admin_log(User, [user.pk])
    _leave(user, games)
    for game in games:
        if game.pk in named_for_them:
            game.title = "Secret Partners"
        if game.host_id == user.pk:
            game.host = None
    for private in (Plan, Notebook):
        private.objects.filter(seat__user=user).delete()
    user.seats.update(name="")
    Announcement.objects.filter(former=user).update(former_name="")
    Result.objects.filter(seat__user=user).update(former=user.pk)
    if deeds := LogEntry.objects.filter(user=user):
        # The admin's log must outlive an admin, so an empty account is left for it to point at.
        deeds.update(user=User.objects.create(name="A former admin", is_active=False, password="!"))
    user.delete()


def _leave(user: User, games: list[Game]) -> None:
    seated = _seated_at(user)
    for game in games:
        if game.is_open and game.pk in seated:
            seats.give_up_seat(game, user)


def _seated_at(user: User) -> set[int]:
    return set(user.seats.values_list("game", flat=True))


def _ever_seated_at(user: User) -> set[int]:
    left = Announcement.objects.filter(former=user).values_list("game", flat=True)
    return _seated_at(user) | set(left)


def _games_that_mention(user: User) -> set[int]:
    return _ever_seated_at(user) | _games_named_for(user)


def _games_named_for(user: User) -> set[int]:
    """The tables that got the default title from this person's name, and their rematches."""
    names = {user.name, *user.seats.values_list("name", flat=True)}
    titles: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.update(map(naming.default_title, names))
    titled = Game.objects.filter(title__in=titles)
    found: set[int] = set()
    candidates = _ever_seated_at(user)
    while rematches := dict(titled.filter(pk__in=candidates).values_list("pk", "rematch")):
        found.update(rematches)
        candidates = set(filter(None, rematches.values())) - found
    return found


def _forget_in_admin_log(model: type[Game | User], pks: Iterable[int]) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    entries.filter(object_id__in=[str(pk) for pk in pks]).update(object_repr="(name deleted)")
