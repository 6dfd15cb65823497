"""Opening a table, filling it, and dealing."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from itertools import count

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import DAY, HOUR, Limit
from accounts.models import User
from games.models import TITLE_LENGTH, Game, Hand, Pace, Seat, new_token
from games.notices import queue
from games.rules.cards import write_cards
from games.rules.deal import Deal
from games.rules.snapshot import write_state
from games.rules.state import GameState
from games.rules.table import Table
from games.selectors.state import chance_of

from . import ending, presence
from .base import lock, publish, require_host, seat_of, stir
from .turns import Turns

NEW_TABLES = Limit("new tables", 30, HOUR)  # a person
INVITATIONS = Limit("rematch invitations", 3, DAY)  # a finished game

# Figures from Norwegian folk tales and myths.
BOT_NAMES = (
    *("Espen", "Huldra", "Nøkken", "Tussa", "Draugen", "Grim", "Nissen", "Mara"),
    *("Per", "Gudbrand", "Tyrihans", "Mumle", "Lurvehette", "Trollet", "Gygra", "Kraken"),
    *("Odin", "Tor", "Loke", "Frøya", "Balder", "Idun", "Sif", "Brage"),
    *("Frigg", "Njord", "Skade", "Vidar", "Hugin", "Munin", "Yme", "Embla"),
)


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
) -> Game:
    NEW_TABLES.spend(host.pk)
    game = Game.objects.create(
        title=title, host=host, rules=asdict(table), size=table.seats, pace=pace, kind=kind
    )
    _add_seat(game, user=host, name=host.name, contribution=_randomness(contribution))
    _add_bots(game, bots, bot)
    _settle(game)
    return game


@transaction.atomic
def sit_down(game: Game, user: User, contribution: str = "") -> Seat:
    game = lock(game)
    if seat := game.seats.filter(user=user).first():
        return seat
    if game.status == Game.Status.CANCELLED:
        raise Refused(_("This table has been closed."))
    if not game.in_lobby:
        raise Refused(_("Sorry, the last seat has just been taken."))
    seat = _add_seat(game, user=user, name=user.name, contribution=_randomness(contribution))
    _settle(game)
    return seat


@transaction.atomic
def fill_with_bots(game: Game, by: User, bot: str) -> None:
    game = _lock_lobby(game)
    require_host(game, by)
    _add_bots(game, game.size - game.seats.count(), bot)
    _settle(game)


@transaction.atomic
def remove(game: Game, by: User, seat_pk: int) -> None:
    game = _lock_lobby(game)
    require_host(game, by)
    game.seats.filter(pk=seat_pk).exclude(user=by).delete()
    _settle(game)


@transaction.atomic
def renew_invite(game: Game, by: User) -> None:
    game = _lock_lobby(game)
    require_host(game, by)
    game.invite_key = new_token()
    _settle(game)


def stand_up(game: Game, user: User) -> None:
    """Leave a locked lobby."""
    seat_of(user, list(game.seats.all())).delete()
    if not game.seats.exclude(user=None).exists():
        ending.close(game)
        return
    presence.take_roll_call(game, list(game.seats.all()))
    _settle(game)


@transaction.atomic
def rematch(game: Game, user: User, contribution: str = "") -> Game:
    """The first to ask opens the table, and the others are invited to it."""
    game = lock(game)
    seats = list(game.seats.all())
    mine = seat_of(user, seats)
    if not game.is_finished:
        raise Refused(_("The game is not over yet."))
    if game.rematch and game.rematch.status != Game.Status.CANCELLED:
        sit_down(game.rematch, user, contribution)
        return game.rematch
    bots = [seat.bot or Seat.Bot.STRONG for seat in seats if not seat.user_id]
    game.rematch = again = open_table(
        user,
        game.title,
        game.table,
        pace=game.pace,
        bots=len(bots),
        bot=bots[0] if bots else "",
        kind=game.kind,
        contribution=contribution,
    )
    if hook := game.chat_hook:
        hook.pk = None
        hook.label = f"game {again.code}"
        hook.save()
        Game.objects.filter(pk=again.pk).update(chat_hook=hook)
    publish(game)
    if INVITATIONS.allows(game.pk):
        queue.tell(game, [seat for seat in seats if seat != mine], "rematch")
    return again


def default_title(host_name: str) -> str:
    return (_("%(name)s’s table") % {"name": host_name})[:TITLE_LENGTH]


def free_name(name: str, seats: Iterable[Seat]) -> str:
    """The log speaks in names, so two of the same at a table are numbered."""
    taken = {seat.name.casefold() for seat in seats}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate.casefold() not in taken)


def bot_name(number: int) -> str:
    return BOT_NAMES[number % len(BOT_NAMES)]


def store_deal(game: Game, seats: Iterable[Seat], deal: Deal) -> None:
    Hand.objects.bulk_create(
        Hand(seat=seat, team=team, dealt=write_cards(cards), cards=write_cards(cards))
        for seat, team, cards in zip(seats, deal.teams, deal.hands, strict=True)
    )
    game.dealer = deal.dealer
    game.snapshot = write_state(GameState.dealt(deal))


def _lock_lobby(game: Game) -> Game:
    game = lock(game)
    if not game.in_lobby:
        raise Refused(_("The game has started.") if game.is_running else _("The game is over."))
    return game


def _randomness(contribution: str) -> str:
    return contribution if re.fullmatch("[0-9a-f]{1,64}", contribution) else ""


def _add_seat(game: Game, name: str = "", **fields: object) -> Seat:
    seats = list(game.seats.all())
    number = min(set(range(game.size)) - {seat.number for seat in seats})
    return game.seats.create(
        number=number, name=free_name(name or bot_name(number), seats), **fields
    )


def _add_bots(game: Game, bots: int, bot: str) -> None:
    for _seat in range(bots):
        _add_seat(game, bot=bot)


def _settle(game: Game) -> None:
    """A full table starts by itself."""
    seats = list(game.seats.all())
    if len(seats) < game.size:
        stir(game)
        publish(game)
        return
    store_deal(game, seats, chance_of(game, seats).deal(game.table))
    game.status = Game.Status.RUNNING
    game.started_at = timezone.now()
    stir(game)
    queue.tell(game, seats, "started")
    Turns(game).save(changed=True)
