"""Leaving a table, and putting a bot or another person in a running game's seat."""

from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, Refused
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import AnnouncementKind, BotLevel, Game, Link, Notebook, Plan, Prompt, Seat
from games.notices import queue
from games.selectors import links
from games.selectors.chat import muted_by
from games.selectors.roster import seen_by
from games.services.announcements import announce
from games.services.changes import changing
from games.services.checks import (
    Actor,
    Admin,
    require_host,
    require_open,
    require_running,
    require_seat,
)
from games.services.lobby import looks, naming, tables
from games.services.people import away

from . import host_role, presence
from .move_batch import MoveBatch


def leave(game: Game, user: User) -> None:
    with changing(game, resets_idle=True) as game:
        require_open(game)
        vacate(game, require_seat(game, user), user)


def give_to_bot(game: Game, by: Actor, number: int) -> None:
    with changing(game, resets_idle=True) as game:
        require_running(game)
        require_host(game, by)
        seat = numbered(game, number)
        if seat.bot:
            raise AlreadySo
        vacate(game, seat, by)


def vacate(game: Game, seat: Seat, by: Actor) -> None:
    """Take a person out of a locked, open game. If it is running, a bot gets their seat."""
    if game.in_lobby:
        tables.free_seat(game, seat)
    else:
        _reseat(game, seat, None, by)


def seat_person(game: Game, seat: Seat, user: User, by: Actor) -> None:
    """Put a person in a locked, running game's seat, unless they have seen another hand there."""
    if game.seats.filter(user=user).exists():
        raise Refused(_("One person can have only one seat at a table."))
    if seen_by(game, user.pk).exclude(seat=seat.number).exists():
        raise Refused(_("Whoever has seen one hand in a game can't take another."))
    _reseat(game, seat, user, by)


def clear_abandoned(game: Game, seat: Seat, by: Admin) -> None:
    """Mend a seat with neither person nor bot in a locked, open game, and forget whose it was."""
    if game.in_lobby:
        seat.delete()
        host_role.pass_on_if_gone(game, list(game.seats.all()))
    else:
        seat.name = ""
        _reseat(game, seat, None, by)


def numbered(game: Game, number: int) -> Seat:
    if not (seat := game.seats.filter(number=number).first()):
        raise Refused(_("There is no such seat."))
    return seat


def _reseat(game: Game, old: Seat, user: User | None, by: Actor) -> None:
    """Put a person or a bot in a seat, and drop all that was the last occupant's own."""
    for private in (Plan, Notebook, Prompt):
        private.objects.filter(seat=old).delete()
    links.of(game, Link.Purpose.SEAT).filter(seat=old.number).withdraw()
    name = user.name if user else naming.bot_name(old.number)
    others = list(game.seats.exclude(pk=old.pk))
    colour, emblem = looks.claim(game, old.number, user, others)
    seat = Seat(
        pk=old.pk,
        game=game,
        number=old.number,
        contribution=old.contribution,
        user=user,
        name=naming.free_name(name, others),
        colour=colour,
        emblem=emblem,
        bot="" if user else BotLevel.STRONG,
        away_until=away.absence_at(game, user) if user else None,
        muted_people=muted_by(user) if user else [],
        since_move=game.move_count,
        seen_moves=game.move_count,
    )
    seat.save()
    kind = AnnouncementKind.PERSON_SEATED if user else AnnouncementKind.BOT_SEATED
    announce(game, kind, by=by, seat=seat, former=old.user_id, former_name=old.name)
    if old.user != by:
        queue.tell_former(game, old, NoticeKind.UNSEATED)
    if seat.away_until:
        presence.mark(game, seat, Seat.Presence.AWAY)
    MoveBatch(game).save()
