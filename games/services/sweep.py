"""Everything that falls due by the clock, and whatever a lost wake-up has left."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.common.wake import wake
from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from games.models import Game, Heartbeat, Prompt, Seat
from games.notices import queue

from . import away, bot_lanes, clock, ending, lost_time, presence, terms
from .changes import changing

logger = logging.getLogger(__name__)

PULSE = timedelta(seconds=10)
OUTAGE = timedelta(seconds=30)


def sweep() -> None:
    now = timezone.now()
    record_heartbeat(now)
    outbox.wake_channels_with_work()
    settle_due(now)


def record_heartbeat(now: datetime) -> None:
    """Note that the worker is alive. If time has jumped, first put every clock right."""
    last = Heartbeat.objects.values_list("seen_at", flat=True).first()
    if last and abs(now - last) < PULSE:
        return
    if last and now - last > OUTAGE:
        for game_pk in lost_time.games_timed_after(last):
            _for_one_game(lost_time.make_up_for_outage, game_pk, last)
    if last and last > now:
        logger.warning("The system clock has stepped back by about %s.", last - now)
        outbox.follow_clock_back(now)
        for game_pk in lost_time.games_asked_after(now):
            _for_one_game(lost_time.follow_clock_back, game_pk, now)
    # Not `now`: a long time spent making up must not look like another outage.
    Heartbeat.objects.update_or_create(pk=1, defaults={"seen_at": timezone.now()})


def settle_due(now: datetime) -> None:
    """Give seats back, warn, wake moves, and start or close tables, where that is due by now."""
    for game_pk in set(Seat.objects.filter(away_until__lte=now).values_list("game", flat=True)):
        _for_one_game(away.return_seats, game_pk, now)
    for game_pk in _games_with(Q(warn_at__lte=now) | Q(remind_at__lte=now)):
        _for_one_game(_warn_and_remind, game_pk, now)
    # People's turns go first. The next sweep will ask again, so none of these may pile up.
    overdue = _games_with(Q(deadline__lte=now))
    for game_pk in overdue:
        wake("games.move", game_pk, now.isoformat(), expires=2)
    for game_pk in _games_with(Q(unattended=True)) - overdue - bot_lanes.waiting_games():
        wake("games.move", game_pk, expires=2)
    due = Game.objects.filter(Q(idle_at__lte=now) | Q(starts_at__lte=now))
    for game_pk in due.values_list("pk", flat=True)[:100]:
        _for_one_game(_start_or_close, game_pk, now)


def _games_with(prompt: Q) -> set[int]:
    return set(Prompt.objects.filter(prompt, game__deserted=False).values_list("game", flat=True))


def _for_one_game(work: Callable[[Game, datetime], None], game_pk: int, moment: datetime) -> None:
    """Do a piece of the sweep in a change of its own."""
    try:
        with changing(game_pk) as game:
            work(game, moment)
    except Exception:  # one damaged game must not stop the sweep for all the others
        logger.exception("The sweep failed for game %s", game_pk)


def _warn_and_remind(game: Game, now: datetime) -> None:
    for prompt in game.prompts.select_related("seat__user"):
        clock.make_up_for_late_notice(game, prompt)
        if prompt.warn_at and prompt.warn_at <= now:
            prompt.warn_at = None
            prompt.warned = True
            queue.ask(game, [prompt.seat], NoticeKind.WARNING)
        if prompt.remind_at and prompt.remind_at <= now:
            prompt.remind_at = now + clock.REMIND_AFTER if game.paused else None
            if not game.paused:
                queue.ask(game, [prompt.seat], NoticeKind.REMINDER)
        prompt.save(update_fields=["warn_at", "warned", "remind_at"])


def _start_or_close(game: Game, now: datetime) -> None:
    if not game.starts_at or game.starts_at > now:
        _warn_or_close(game, now)
    elif game.in_lobby:
        terms.start_on_time(game)
    elif game.is_running:
        presence.close_roll_call(game)
    else:
        game.starts_at = None  # it has ended before its time came


def _warn_or_close(game: Game, now: datetime) -> None:
    if not game.idle_at or game.idle_at > now:
        return
    if not game.closing:
        presence.warn_of_closing(game, list(game.seats.all()))
    elif queue.is_held_up(game, NoticeKind.CLOSING):
        game.idle_at = now + presence.CLOSING_TIME
    else:
        ending.mark_cancelled(game)
