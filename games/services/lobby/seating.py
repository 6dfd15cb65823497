"""Filling a locked lobby's seats, and dealing when they are all taken."""

import re
from collections.abc import Iterable

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.lengths import resized
from games.models import Game, Hand, Pace, Plan, Seat
from games.notices import queue
from games.rules.cards import write_cards
from games.rules.deal import Deal
from games.rules.snapshot import write_state
from games.rules.state import GameState
from games.selectors import groups
from games.selectors.chat import muted_by
from games.selectors.state import chance_of
from games.services.people import away
from games.services.table import presence, roll_call
from games.services.table.move_batch import MoveBatch

from . import looks, naming


def add_person(game: Game, user: User, contribution: str | None) -> Seat:
    """Seat a person in a locked lobby. If it has no host, they become its host.

    `contribution` is the randomness that their browser adds to the seed. None means that they are
    being seated in their absence.
    """
    game.host_id = game.host_id or user.pk
    sat_down_at = None if contribution is None else timezone.now()
    if not contribution or not re.fullmatch("[0-9a-f]{1,64}", contribution):
        contribution = ""
    return _add_seat(
        game,
        user=user,
        name=user.name,
        contribution=contribution,
        away_until=away.absence_at(game, user),
        sat_down_at=sat_down_at,
        muted_people=muted_by(user),
    )


def make_room_for(game: Game, user: User) -> None:
    """Free a seat for a newcomer to a locked lobby, if they would take one that is kept or last."""
    seated = game.seats.count()
    if game.grows and seated == game.size:
        game.terms = resized(game.terms, seated + 1)
        return
    awaited = {member.user_id for member in groups.yet_to_return(game)}
    is_kept = user.pk not in awaited and len(awaited) >= game.size - seated
    if is_kept and (bot := game.seats.exclude(bot="").last()):
        bot.delete()


def add_bots(game: Game, bots: int) -> None:
    for _seat in range(bots):
        _add_seat(game, bot=game.bot_level)


def deal_if_full(game: Game, by: User | None = None) -> None:
    """Deal if every seat is taken. The roll call skips `by`, who has just asked for the deal."""
    seats = list(game.seats.all())
    if len(seats) < game.size:
        return
    store_deal(game, seats, chance_of(game, seats).deal(game.table))
    game.status = Game.Status.RUNNING
    game.grows = False
    game.started_at = timezone.now()
    queue.tell(game, seats, NoticeKind.STARTED)
    if game.pace == Pace.LIVE:
        # The roll call finds out who is there, whatever they have said before.
        game.seats.update(away_until=None)
        roll_call.begin(game, seats, by)
    if game.is_over_days:
        called_less = game.seats.filter(user__only_when_it_matters=True)
        Plan.objects.bulk_create(Plan(seat=seat, only_when_it_matters=True) for seat in called_less)
    game.starts_at = None
    batch = MoveBatch(game)
    for seat in batch.seats:
        if seat.away_until:
            presence.mark(game, seat, Seat.Presence.AWAY)
    batch.save()


def store_deal(game: Game, seats: Iterable[Seat], deal: Deal) -> None:
    """Give a locked game's seats their teams and hands."""
    Hand.objects.bulk_create(
        Hand(seat=seat, team=team, dealt=write_cards(cards), cards=write_cards(cards))
        for seat, team, cards in zip(seats, deal.teams, deal.hands, strict=True)
    )
    game.dealer = deal.dealer
    game.snapshot = write_state(GameState.dealt(deal))


def _add_seat(game: Game, name: str = "", user: User | None = None, **fields: object) -> Seat:
    seats = list(game.seats.all())
    number = min(set(range(game.size)) - {seat.number for seat in seats})
    name = naming.free_name(name or naming.bot_name(number), seats)
    colour, emblem = looks.claim(game, number, user, seats)
    return game.seats.create(
        number=number, user=user, name=name, colour=colour, emblem=emblem, **fields
    )
