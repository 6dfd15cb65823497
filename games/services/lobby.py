"""Opening a table, filling it, and dealing."""

import re
from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import DAY, HOUR, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import Destination, User
from games.models import Game, Hand, Pace, Seat, new_token
from games.notices import queue
from games.rules.cards import write_cards
from games.rules.deal import Deal
from games.rules.snapshot import write_state
from games.rules.state import GameState
from games.rules.table import Table
from games.selectors.state import chance_of

from . import ending, looks, naming, presence
from .changes import changing
from .checks import require_finished, require_host, require_lobby, require_seat, seat_of
from .move_batch import MoveBatch

NEW_TABLES = Limit("new tables", 30, HOUR)  # a person
INVITATIONS = Limit("rematch invitations", 3, DAY)  # a finished game


@transaction.atomic
def open_table(
    host: User,
    title: str,
    table: Table,
    *,
    pace: int = Pace.DAY,
    bots: int = 0,
    bot: str = Seat.Bot.STRONG,
    kind: str = Game.Kind.FRIENDS,
    contribution: str = "",
    roll_wait: str = "",
) -> Game:
    """Make a game, and seat its host and `bots` bots. `contribution` is the host's randomness."""
    host = hold_person(host)
    NEW_TABLES.spend(host.pk)
    game = Game.objects.create(
        title=title,
        host=host,
        rules=asdict(table),
        size=table.seats,
        pace=pace,
        roll_wait=roll_wait,
        kind=kind,
    )
    with changing(game, resets_idle=True) as game:
        _add_person(game, host, contribution)
        _add_bots(game, bots, bot)
        _deal_if_full(game)
    return game


@transaction.atomic
def sit_down(game: Game, user: User, contribution: str = "") -> Seat:
    """Give the person a seat in the lobby, or the one that they have already."""
    user = hold_person(user)
    with changing(game, resets_idle=True) as game:
        if seat := game.seats.filter(user=user).first():
            return seat
        if game.status == Game.Status.CANCELLED:
            raise Refused(_("This table has been closed."))
        if not game.in_lobby:
            raise Refused(_("Sorry, the last seat has just been taken."))
        seat = _add_person(game, user, contribution)
        _deal_if_full(game)
    return seat


def fill_with_bots(game: Game, by: User, bot: str) -> None:
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        _add_bots(game, game.size - game.seats.count(), bot)
        _deal_if_full(game)


def remove(game: Game, by: User, seat_pk: int) -> None:
    """Take somebody else's seat in the lobby away."""
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        if seat := game.seats.filter(pk=seat_pk).exclude(user=by).first():
            queue.tell_former(game, seat, NoticeKind.REMOVED)
            seat.delete()


def renew_invite(game: Game, by: User) -> None:
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        game.invite_key = new_token()


def free_seat(game: Game, user: User) -> None:
    """Take the person out of a locked lobby, which closes if they were the last."""
    require_seat(game, user).delete()
    seats = list(game.seats.all())
    if any(seat.user_id for seat in seats):
        presence.check_who_is_left(game, seats)
    else:
        ending.mark_cancelled(game)


@transaction.atomic
def rematch(game: Game, user: User, contribution: str = "") -> Game:
    """Seat the person at a finished game's rematch. The first to ask opens it for the others."""
    hold_person(user)
    with changing(game) as game:
        seats = list(game.seats.all())
        mine = seat_of(user, seats)
        require_finished(game)
        if game.rematch and game.rematch.status != Game.Status.CANCELLED:
            sit_down(game.rematch, user, contribution)
            return game.rematch
        bots = [seat.bot or Seat.Bot.STRONG for seat in seats if not seat.user_id]
        game.rematch = open_table(
            user,
            game.title,
            game.table,
            pace=game.pace,
            roll_wait=game.roll_wait,
            bots=len(bots),
            bot=bots[0] if bots else "",
            kind=game.kind,
            contribution=contribution,
        )
        _pass_on_screen_and_hook(game, game.rematch)
        if INVITATIONS.allows(game.pk):
            queue.tell(game, [seat for seat in seats if seat != mine], NoticeKind.REMATCH)
        return game.rematch


def store_deal(game: Game, seats: Iterable[Seat], deal: Deal) -> None:
    """Give a locked game's seats their teams and hands."""
    Hand.objects.bulk_create(
        Hand(seat=seat, team=team, dealt=write_cards(cards), cards=write_cards(cards))
        for seat, team, cards in zip(seats, deal.teams, deal.hands, strict=True)
    )
    game.dealer = deal.dealer
    game.snapshot = write_state(GameState.dealt(deal))


def _pass_on_screen_and_hook(finished: Game, rematch: Game) -> None:
    with changing(rematch) as rematch:
        rematch.screen_key = finished.screen_key
        if finished.chat_hook_id:
            copy = Destination.objects.get(pk=finished.chat_hook_id)
            copy.pk = None
            copy.label = f"game {rematch.code}"
            copy.save()
            rematch.chat_hook = copy


def _add_person(game: Game, user: User, contribution: str) -> Seat:
    if not re.fullmatch("[0-9a-f]{1,64}", contribution):
        contribution = ""
    # Whoever sits down to a live game or to practise means to play it now.
    is_away = user.is_away and game.kind == Game.Kind.FRIENDS and game.pace != Pace.LIVE
    away_until = user.away_until if is_away else None
    return _add_seat(
        game, user=user, name=user.name, contribution=contribution, away_until=away_until
    )


def _add_bots(game: Game, bots: int, bot: str) -> None:
    for _seat in range(bots):
        _add_seat(game, bot=bot)


def _add_seat(game: Game, name: str = "", user: User | None = None, **fields: object) -> Seat:
    seats = list(game.seats.all())
    number = min(set(range(game.size)) - {seat.number for seat in seats})
    name = naming.free_name(name or naming.bot_name(number), seats)
    colour, emblem = looks.claim(number, user, seats)
    return game.seats.create(
        number=number, user=user, name=name, colour=colour, emblem=emblem, **fields
    )


def _deal_if_full(game: Game) -> None:
    seats = list(game.seats.all())
    if len(seats) < game.size:
        return
    store_deal(game, seats, chance_of(game, seats).deal(game.table))
    game.status = Game.Status.RUNNING
    game.started_at = timezone.now()
    queue.tell(game, seats, NoticeKind.STARTED)
    batch = MoveBatch(game)
    for seat in batch.seats:
        if seat.away_until:
            presence.start_autopilot(batch, seat, Seat.Autopilot.AWAY)
    batch.save()
