"""What happens to a person's games when their account ends or joins another."""

from collections.abc import Iterable
from operator import attrgetter

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from accounts.common.locks import hold_person
from accounts.delivery import destinations
from accounts.models import Channel, User
from games.models import Announcement, Game, Group, Link, Message, Notebook, Plan, Seat
from games.selectors.hand_overs import seats_that_stay
from games.services.changes import changing_all
from games.services.groups import membership, merging
from games.services.groups import people as group_people
from games.services.lobby import naming
from games.services.table import seats


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase a person. Games go on with a bot, and in finished ones the seat stays, nameless."""
    if not (stored := User.objects.lock(user)):
        return  # the first half of a double click has done it
    groups = membership.hold_groups_of(stored)
    hosted = _hosted_by(stored)
    group_people.step_out(stored, groups)
    with changing_all(
        _games_that_mention(stored) | hosted, resets_idle=_seated_at(stored)
    ) as games:
        _withdraw_seat_links(hosted)
        _forget_in_admin_log(Group, group_people.unname(stored, groups))
        _retitle_tables(stored, games)
        _leave(stored, games)
        _erase(stored, games)


@transaction.atomic
def block(user: User) -> None:
    """Shut a person out, and give their seats to bots."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    groups = membership.hold_groups_of(user)
    hosted = _hosted_by(user)
    group_people.step_out(user, groups)
    seated = set(user.seats.filter(game__ended_at=None).values_list("game", flat=True))
    with changing_all(seated | hosted, resets_idle=seated) as games:
        _withdraw_seat_links(hosted)
        _leave(user, games)


@transaction.atomic
def bring_games(guest: User, user: User) -> None:
    """Move a guest's games to another person, and delete the guest.

    The seats that can't be moved (see `seats_that_stay`) are given up.
    """
    locked = {one.pk: User.objects.lock(one) for one in sorted([guest, user], key=attrgetter("pk"))}
    if not (stored := locked[guest.pk]):
        return  # the first half of a double click has done it
    guest, user = stored, hold_person(user)
    merging.bring_places(guest, user, membership.hold_groups_of(guest, user))
    without_look = User.objects.filter(pk=user.pk, colour="", emblem="")
    without_look.update(colour=guest.colour, emblem=guest.emblem)
    staying = seats_that_stay(guest, user)
    left = set(staying.values_list("game", flat=True))
    with changing_all(_ever_seated_at(guest), resets_idle=left) as games:
        guest.seats.exclude(pk__in=[seat.pk for seat in staying]).update(user=user)
        seated = _seated_at(user)
        for game in games:
            if game.host_id == guest.pk and game.pk in seated:
                game.host = user
        _leave(guest, games)
        Message.objects.filter(author=guest).update(author=user)
        Announcement.objects.filter(former=guest).update(former=user)
        _keep_muted(guest, user, games)
        _pass_on_destinations(guest, user)
        _erase(guest, games)


def _keep_muted(guest: User, user: User, games: list[Game]) -> None:
    """Make whoever had muted the guest in these locked games mute the person instead."""
    for seat in Seat.objects.filter(game__in=games).exclude(user=user):
        if guest.pk in seat.muted_people:
            seat.muted_people = sorted({*seat.muted_people, user.pk} - {guest.pk})
            seat.save(update_fields=["muted_people"])


def _pass_on_destinations(guest: User, user: User) -> None:
    """Move the guest's devices to the person.

    The mailbox moves too, but only if the person is a guest with none: changing an account's
    address requires its password.
    """
    takes_mailbox = user.is_guest and not destinations.mailbox(user)
    channels = [Channel.PUSH, Channel.EMAIL] if takes_mailbox else [Channel.PUSH]
    guest.destinations.filter(channel__in=channels).update(user=user)


def _retitle_tables(user: User, games: list[Game]) -> None:
    """Take the person's name out of the titles of these locked games."""
    named_for_them = _games_named_for(user)
    _forget_in_admin_log(Game, named_for_them)
    for game in games:
        if game.pk in named_for_them:
            game.title = naming.NEUTRAL_TITLE


def _erase(user: User, games: list[Game]) -> None:
    """Delete a person who has left these locked games, and their name from the seats and logs."""
    _forget_in_admin_log(User, [user.pk])
    for game in games:
        if game.host_id == user.pk:
            game.host = None
    for private in (Plan, Notebook):
        private.objects.filter(seat__user=user).delete()
    user.seats.update(name="", was_called="")
    Announcement.objects.filter(former=user).update(former_name="")
    if deeds := LogEntry.objects.filter(user=user):
        # The admin's log must outlive an admin, so an empty account is left for it to point at.
        deeds.update(user=User.objects.create(name="A former admin", is_active=False, password="!"))
    user.delete()


def _leave(user: User, games: list[Game]) -> None:
    seated = _seated_at(user)
    for game in games:
        if game.is_open and game.pk in seated:
            seats.vacate(game, game.seats.get(user=user), user)


def _hosted_by(user: User) -> set[int]:
    """The open games that the person is host of, or whose group they are host of."""
    hosted = Game.objects.filter(Q(host=user) | Q(group__host=user), ended_at=None)
    return set(hosted.values_list("pk", flat=True))


def _withdraw_seat_links(games: set[int]) -> None:
    """End the offers of seats in these locked games, since they rest on a host who is gone."""
    Link.objects.filter(game__in=games, purpose=Link.Purpose.SEAT).withdraw()


def _seated_at(user: User) -> set[int]:
    return set(user.seats.values_list("game", flat=True))


def _ever_seated_at(user: User) -> set[int]:
    left = Announcement.objects.filter(former=user).values_list("game", flat=True)
    return _seated_at(user) | set(left)


def _games_that_mention(user: User) -> set[int]:
    return _ever_seated_at(user) | _games_named_for(user)


def _games_named_for(user: User) -> set[int]:
    """The tables that got the default title from this person's name, and those after them."""
    names = {
        user.name,
        *user.seats.values_list("name", flat=True),
        *Announcement.objects.filter(former=user).values_list("former_name", flat=True),
    }
    titles = {title for name in names for title in naming.default_titles(name)}
    titled = Game.objects.filter(title__in=titles)
    found: set[int] = set()
    in_their_groups = titled.filter(group__members__user=user).values_list("pk", flat=True)
    candidates = _ever_seated_at(user) | set(in_their_groups)
    while rematches := dict(titled.filter(pk__in=candidates).values_list("pk", "rematch")):
        found.update(rematches)
        candidates = set(filter(None, rematches.values())) - found
    return found


def _forget_in_admin_log(model: type[Game | Group | User], pks: Iterable[int]) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    entries.filter(object_id__in=[str(pk) for pk in pks]).update(object_repr="(name deleted)")
