"""Changing a lobby's table, and starting it before it is full: now, or at a set time."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.common.errors import AlreadySo, BadInput, Refused
from accounts.models import User
from games.lengths import at_table, resized
from games.models import Game, Seat, Terms
from games.notices.lobby import tell_of_new_terms
from games.rules.table import MAX_SEATS, Table
from games.services.changes import changing
from games.services.checks import require_host, require_lobby
from games.services.table.closing import restart_idle_timer

from . import seating

FURTHEST_START = timedelta(days=30)
# This keeps a game against bots alone from starting while its only person is away.
FEWEST_FOR_A_SET_START = 2


def change(game: Game, by: User, terms: Terms, players: int | None) -> None:
    """Set a lobby for `players` people and bots in the other seats, or with None for all who come.

    The seed stays, and so does each person's seat row, with the randomness that they added.
    """
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        seats = list(game.seats.all())
        people = _people(seats)
        grows = players is None
        if grows and people > terms.table.seats:
            terms = resized(terms, people)
        players = min(players or MAX_SEATS, terms.table.seats)
        if players < people:
            problem = ngettext(
                "%(n)d person is seated already. Remove somebody before you make it fewer.",
                "%(n)d people are seated already. Remove somebody before you make it fewer.",
                people,
            )
            raise Refused(problem % {"n": people})
        bots = terms.table.seats - players
        if (game.terms, len(seats) - people, game.grows) == (terms, bots, grows):
            raise AlreadySo
        game.grows = grows
        _set_terms(game, terms, bots)
        _note_change(game, by)
        if not grows:
            seating.deal_if_full(game, by)


def start_with_those_here(game: Game, by: User, table: Table | None = None) -> None:
    """Deal this table, or else the usual one for those who are seated, with bots in the rest."""
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        if table and table.seats < _people(list(game.seats.all())):
            raise Refused(_("More have sat down since you saw it. Choose a table again."))
        _deal_to_those_here(game, by, table)


def set_start(game: Game, by: User, moment: datetime | None) -> None:
    """Set the time at which a lobby starts by itself. None clears it."""
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        now = timezone.now()
        if moment and not now < moment <= now + FURTHEST_START:
            problem = _("Choose a time within the next %(n)d days.")
            raise BadInput(problem % {"n": FURTHEST_START.days})
        if moment == game.starts_at:
            raise AlreadySo
        game.starts_at = moment
        _note_change(game, by)


def start_on_time(game: Game) -> None:
    """Deal a locked lobby whose set time has come. With too few there, it goes on waiting."""
    seats = list(game.seats.all())
    if _people(seats) >= FEWEST_FOR_A_SET_START:
        _deal_to_those_here(game, None)
    else:
        game.missed_start_at = game.starts_at
        game.starts_at = None
        tell_of_new_terms(game, seats)
    restart_idle_timer(game)


def _deal_to_those_here(game: Game, by: User | None, table: Table | None = None) -> None:
    people = _people(list(game.seats.all()))
    terms = at_table(game.terms, table) if table else resized(game.terms, people)
    _set_terms(game, terms, terms.table.seats - people)
    if by:
        game.starts_at = None
    seating.deal_if_full(game, by)


def _set_terms(game: Game, terms: Terms, bots: int) -> None:
    """Give a locked lobby these terms and this many bots. Renumber seats that no longer fit."""
    game.terms = terms
    game.seats.exclude(bot="").update(bot=game.bot_level)
    seated_bots = list(game.seats.exclude(bot=""))
    for seat in seated_bots[bots:]:
        seat.delete()
    seats = list(game.seats.all())
    free = sorted(set(range(game.size)) - {seat.number for seat in seats})
    beyond = [seat for seat in seats if seat.number >= game.size]
    for seat, number in zip(beyond, free, strict=False):
        seat.colour, seat.emblem = seat.look  # a default one would change with the number
        seat.number = number
        seat.save(update_fields=["number", "colour", "emblem"])
    seating.add_bots(game, bots - len(seated_bots))


def _note_change(game: Game, by: User) -> None:
    game.terms_changed_at = timezone.now()
    game.missed_start_at = None
    tell_of_new_terms(game, game.seats.exclude(user=by))


def _people(seats: list[Seat]) -> int:
    return sum(not seat.bot for seat in seats)
