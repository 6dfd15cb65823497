"""Clearing out what nobody needs any more."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.common.errors import Refused
from accounts.models import Delivery, Destination, Tally, User
from games.models import AnnouncementKind, Game, Group, HandOver, Link, Member
from games.models.retention import (
    KEEP_DELIVERIES,
    KEEP_LATEST_PRACTICE,
    KEEP_PRACTICE,
    KEEP_STRANGERS,
)
from games.selectors.hand_overs import undoable

from .people.account import delete_account

_BATCH = 500


def tidy() -> None:
    now = timezone.now()
    done = Delivery.objects.exclude(state=Delivery.State.PENDING)
    _clear(done.filter(created_at__lt=now - KEEP_DELIVERIES))
    _clear(Session.objects.filter(expire_date__lt=now))
    _clear(Tally.objects.filter(expires_at__lt=now - timedelta(hours=1)))
    # Django's database cache keeps what has expired, such as sign-in codes, until it is full.
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM cache WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )
    abandoned = Game.objects.filter(kind=Game.Kind.PRACTICE, status=Game.Status.CANCELLED)
    _clear(abandoned.filter(ended_at__lt=now - KEEP_PRACTICE))
    _clear(_older_practice_games())
    seatless = User.objects.filter(
        joined_at__lt=now - KEEP_STRANGERS, seats=None, destinations=None, is_staff=False
    )
    strangers = seatless.filter(is_active=True).exclude(emailaddress__verified=True)
    strangers = strangers.exclude(memberships__status=Member.Status.ACTIVE)
    strangers = strangers.exclude(pk__in=undoable().values("former"))
    for stranger in strangers[:_BATCH]:
        # They may have left a game or a group, whose logs and titles have their name.
        delete_account(stranger)
    _clear(_webhooks_of_past_games(now - KEEP_DELIVERIES))
    _clear(HandOver.objects.filter(former=None, asked_at__lt=now - KEEP_DELIVERIES))


def delete_import(game: Game) -> None:
    """Delete an imported game. Nobody plays in one, so nobody has to be told."""
    if game.kind != Game.Kind.IMPORTED:
        raise Refused("Only an imported game can be deleted.")
    _clear(Game.objects.filter(pk=game.pk))


def _webhooks_of_past_games(ended_before: datetime) -> QuerySet[Destination]:
    """A table's own webhook is a secret that is of no use once its last posts have gone."""
    games = Game.objects.exclude(chat_hook=None).values("chat_hook")
    of_groups = Group.objects.exclude(chat_hook=None).values("chat_hook")
    past = Destination.objects.filter(pk__in=games).exclude(pk__in=of_groups)
    return past.exclude(pk__in=games.exclude(ended_at__lt=ended_before))


def _older_practice_games() -> QuerySet[Game]:
    """Finished practice games beyond the latest few that each person keeps, except shared ones."""
    shared = Link.objects.filter(game=OuterRef("pk"), purpose=Link.Purpose.RESULT).working()
    finished = Game.objects.filter(is_disposable=True, status=Game.Status.FINISHED)
    finished = finished.exclude(Exists(shared))
    alone = finished.exclude(announcements__kind=AnnouncementKind.PERSON_SEATED)
    place = Window(RowNumber(), partition_by="host", order_by=["-ended_at", "-pk"])
    return alone.annotate(place=place).filter(place__gt=KEEP_LATEST_PRACTICE)


def _clear(rows: QuerySet) -> None:
    """Delete the rows in batches, so that no move waits long for the database."""
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH]):
        rows.model.objects.filter(pk__in=batch).delete()
