"""The sweep does whatever has fallen due, including work whose wake-up was lost."""

import logging
from collections.abc import Callable
from datetime import datetime

from django.db.models import Q

from accounts.common.wake import wake
from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from games.models import Game, Prompt, Seat
from games.notices import queue

from . import address, heartbeat, outages
from .changes import changing_privately, sparing_other_games
from .lobby import terms
from .people import away
from .story import analysis
from .table import bot_queue, clock, closing, ending, presence, prompts

logger = logging.getLogger(__name__)


def sweep() -> None:
    now = address.confirmed_until(count_the_clocks())
    outbox.wake_channels_with_work()
    analysis.wake_if_due()
    settle_due(now)


def count_the_clocks() -> datetime:
    """Correct the clocks if time has jumped, and return the moment that they have reached.

    That moment stands still for as long as people can't move, so nothing falls due meanwhile.
    """
    stretch = heartbeat.uncounted_time()
    has_stepped_back = stretch.start - stretch.end > heartbeat.LONGEST_GAP
    if stretch.was_an_outage:
        for game_pk in outages.games_timed_after(stretch.start):
            _for_one_game(outages.make_up_for_outage, game_pk, stretch.start)
    elif has_stepped_back:
        logger.warning("The system clock has stepped back by %s.", stretch.start - stretch.end)
        outbox.follow_clock_back(stretch.end)
        for game_pk in outages.games_asked_after(stretch.end):
            _for_one_game(outages.follow_clock_back, game_pk, stretch.end)
    has_jumped = stretch.was_an_outage or has_stepped_back
    # The time that it took to put them right must not look like another outage.
    counted_until = heartbeat.uncounted_time().end if has_jumped else stretch.end
    heartbeat.mark_counted(counted_until, at_once=has_jumped)
    return stretch.end


def settle_due(now: datetime) -> None:
    """Give seats back, warn, wake moves, and start or close tables, where that is due by now."""
    for game_pk in set(Seat.objects.filter(away_until__lte=now).values_list("game", flat=True)):
        _for_one_game(away.return_seats, game_pk, now)
    for game_pk in _games_with(Q(warn_at__lte=now) | Q(remind_at__lte=now)):
        _for_one_game(_warn_and_remind, game_pk, now)
    # Overdue turns go first. These tasks expire rather than pile up, since the next sweep asks
    # again.
    overdue = _games_with(Q(deadline__lte=now))
    for game_pk in overdue:
        wake("games.move", game_pk, now.isoformat(), expires=2)
    for game_pk in _games_with(Q(answerer=Prompt.Answerer.WORKER)) - overdue - bot_queue.queued():
        wake("games.move", game_pk, expires=2)
    starting = Q(starts_at__lte=now) | Q(roll_call_until__lte=now)
    due = Game.objects.filter(starting | Q(idle_at__lte=now) | Q(closes_at__lte=now))
    for game_pk in due.values_list("pk", flat=True)[:100]:
        _for_one_game(_start_or_close, game_pk, now)


def _games_with(prompt: Q) -> set[int]:
    return set(Prompt.objects.filter(prompt).values_list("game", flat=True))


def _for_one_game(work: Callable[[Game, datetime], None], game_pk: int, moment: datetime) -> None:
    """Run one piece of the sweep on one game, in a private change of its own."""
    with sparing_other_games("The sweep", game_pk), changing_privately(game_pk) as game:
        work(game, moment)


def _warn_and_remind(game: Game, now: datetime) -> None:
    for prompt in game.prompts.select_related("seat__user"):
        clock.make_up_for_late_notice(game, prompt)
        if prompt.warn_at and prompt.warn_at <= now:
            prompt.warn_at = None
            queue.ask_again(game, [prompt.seat], NoticeKind.WARNING)
            prompts.ask_others_to_nudge(game, prompt, now)
        if prompt.remind_at and prompt.remind_at <= now:
            prompt.remind_at = now + clock.REMIND_AFTER if game.is_paused else None
            if not game.is_paused:
                queue.ask_again(game, [prompt.seat], NoticeKind.REMINDER)
                if not game.pace:  # there will be no warning
                    prompts.ask_others_to_nudge(game, prompt, now)
        prompt.save(update_fields=["warn_at", "remind_at"])


def _start_or_close(game: Game, now: datetime) -> None:
    if game.starts_at and game.starts_at <= now:
        terms.start_on_time(game)
    elif game.roll_call_until and game.roll_call_until <= now:
        presence.end_roll_call(game)
    elif game.idle_at and game.idle_at <= now:
        closing.warn_unless_somebody_returns(game, list(game.seats.all()))
    elif game.closes_at and game.closes_at <= now:
        if queue.is_held_up(game, NoticeKind.CLOSING):
            game.closes_at = now + closing.CLOSING_TIME
        else:
            ending.mark_cancelled(game)
