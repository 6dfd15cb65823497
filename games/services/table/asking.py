"""The one choice of how much a player is asked. Only "Play for me" can be seen by the others."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, Refused
from accounts.common.locks import hold_person
from accounts.models import User
from games.models import Asking, Game, Plan, Seat
from games.selectors.state import asking_key, asking_of, plan_of, seats_of
from games.services.changes import changing_privately
from games.services.checks import require_running, seat_of
from games.services.people import away

from . import presence
from .move_batch import MoveBatch


@transaction.atomic
def choose(
    game: Game, user: User, seen: str, asking: Asking, until: datetime | None = None
) -> None:
    """Store the choice, and let it answer whatever is waiting. `seen` is its key, from the form.

    With `until`, a stand-in plays in all the person's games among friends until then.
    """
    hold_person(user)  # so none of their other requests comes between the check and the change
    game = Game.objects.get(pk=game.pk)
    require_running(game)
    seat = seat_of(user, seats_of(game))
    _refuse_stale(seat, seen, asking, until)
    if until:
        away.set_away(user, until)
        if seat.presence == Seat.Presence.AUTOPILOT:
            away.replace_autopilot(game, user)
    elif asking == Asking.NOTHING:
        presence.choose_autopilot(game, user)
    else:
        _play_oneself(game, user, only_when_it_matters=asking == Asking.WHEN_IT_MATTERS)
    note_told_of_upgrade(game, user)  # last, since a game is locked before its plans


def decline_offer(user: User) -> None:
    """Remember that the person wants to be asked everything, so that they get no other offer."""
    User.objects.filter(pk=user.pk, only_when_it_matters=None).update(only_when_it_matters=False)


def note_told_of_upgrade(game: Game, user: User) -> None:
    Plan.objects.filter(seat__game=game, seat__user=user).update(was_replaced=False)


def _refuse_stale(seat: Seat, seen: str, asking: Asking, until: datetime | None) -> None:
    if not seen.startswith(f"{seat.pk}-"):
        raise Refused(_("You can choose only for your own seat."))
    if until:
        is_so = seat.away_until == until and seat.presence == Seat.Presence.AWAY
    elif asking == Asking.NOTHING:
        is_so = seat.presence == Seat.Presence.AUTOPILOT
    else:
        is_so = asking == asking_of(seat)
    if is_so:
        raise AlreadySo
    if seen != asking_key(seat):
        raise Refused(_("Your choice has changed since you saw it. Here it is as it is now."))


def _play_oneself(game: Game, user: User, *, only_when_it_matters: bool) -> None:
    if game.is_over_days:
        User.objects.filter(pk=user.pk).update(only_when_it_matters=only_when_it_matters)
    with changing_privately(game) as game:
        require_running(game)
        seat = seat_of(user, seats_of(game))
        plan = plan_of(seat)
        plan.only_when_it_matters = only_when_it_matters
        plan.save()
        MoveBatch(game).save()
    if seat.has_stand_in:
        presence.come_back(game, user)
    else:
        presence.note_act(game.code, user)
