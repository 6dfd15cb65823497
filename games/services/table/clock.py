"""A prompt's clock, in a locked game.

It runs only while the game is playing. Quiet hours stop it, and extensions and outages move it.
"""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.delivery.courier import LATE
from accounts.delivery.kinds import NoticeKind
from accounts.delivery.quiet_hours import QuietHours
from accounts.delivery.reach import Hearing
from accounts.models import Delivery
from games.models import Game, Pace, Prompt
from games.notices import queue
from games.selectors.reach import hearing_at

REMIND_AFTER = timedelta(days=1)


def start(game: Game, prompt: Prompt) -> None:
    length = game.time_for(prompt.action)
    if not length or length > 2 * REMIND_AFTER:
        prompt.remind_at = timezone.now() + REMIND_AFTER
    prompt.time_left = length
    resume(game, prompt)


def has_started(prompt: Prompt) -> bool:
    return prompt.deadline is not None or prompt.time_left is not None


def stop(game: Game, prompt: Prompt) -> None:
    if prompt.deadline:
        prompt.time_left = _running_time(game, prompt, timezone.now(), prompt.deadline)
        prompt.deadline = prompt.warn_at = None


def resume(game: Game, prompt: Prompt) -> None:
    length = game.time_for(prompt.action)
    if prompt.time_left is None or not length or not game.is_playing:
        return
    now = timezone.now()
    prompt.deadline = _moment_after(game, prompt, now, prompt.time_left)
    until_warning = prompt.time_left - length / 4
    if game.can_be_missed(prompt.action) and until_warning > timedelta():
        prompt.warn_at = _moment_after(game, prompt, now, until_warning)
    prompt.time_left = None


def extend(game: Game, prompt: Prompt, extra: timedelta) -> None:
    stop(game, prompt)
    if prompt.time_left is not None:
        prompt.time_left += extra
    resume(game, prompt)


def tell_deadline(game: Game, prompt: Prompt) -> None:
    """Tell the person who is asked that their deadline has changed."""
    if prompt.deadline and prompt.is_for_person:
        queue.ask_again(game, [prompt.seat], NoticeKind.NEW_DEADLINE)


def change_quiet_hours(
    game: Game, prompt: Prompt, old: QuietHours | None, new: QuietHours | None
) -> bool:
    """Move a running clock from the old quiet hours to the new. Return whether it follows the new.

    This works only once a turn, or a player could keep shifting their quiet hours and stop the
    clock for ever.
    """
    if prompt.kept_quiet_hours is not None:
        return _quiet_hours(prompt) == new
    _keep(prompt, old)
    stop(game, prompt)
    _keep(prompt, new)
    resume(game, prompt)
    prompt.save()
    return True


def runs_from(game: Game, prompt: Prompt, now: datetime) -> datetime | None:
    """When the clock next runs: `now`, unless quiet hours have stopped it. None in a pause."""
    if not prompt.deadline:
        return None
    begin, end = next(_quiet_periods(game, prompt, now), (now, now))
    return end if begin == now else now


def credit(game: Game, prompt: Prompt, lost: timedelta) -> None:
    """Give back time that the site has cost the player."""
    if prompt.deadline:
        prompt.deadline = _moment_after(game, prompt, prompt.deadline, lost)
    if prompt.warn_at:
        prompt.warn_at = _moment_after(game, prompt, prompt.warn_at, lost)
    if prompt.time_left is not None and (length := game.time_for(prompt.action)):
        # Some of `lost` may have fallen in the pause, where it cost nothing.
        prompt.time_left = min(prompt.time_left + lost, max(prompt.time_left, length))
    if prompt.remind_at:
        prompt.remind_at += lost
    prompt.credited = (prompt.credited or timedelta()) + lost
    prompt.credited_until = timezone.now()
    prompt.save()
    game.has_news = True


def make_up_for_late_notice(game: Game, prompt: Prompt) -> bool:
    """Give back the time lost before the first turn notice got through. Return whether any was."""
    if game.pace == Pace.LIVE:
        return False
    notices = Delivery.objects.filter(
        about=queue.about_prompt(prompt),
        kind=NoticeKind.TURN,
        state__in=[Delivery.State.PENDING, Delivery.State.SENT],
    )
    # One full mailbox must not hold the table up for days.
    one_turn = game.time_for(prompt.action) or timedelta()
    delays = [min(n.lateness, one_turn) if n.put_off_by_mailbox else n.lateness for n in notices]
    owed = min(delays, default=timedelta()) - (prompt.credited or timedelta())
    if owed <= LATE:
        return False
    # Whoever would not have been told anyway has lost nothing.
    if hearing_at(game, [prompt.seat], notices[0].topic)[prompt.seat] is Hearing.NEVER:
        return False
    credit(game, prompt, owed)
    return True


def _keep(prompt: Prompt, hours: QuietHours | None) -> None:
    prompt.kept_quiet_hours = list(map(str, hours or ()))


def _quiet_hours(prompt: Prompt) -> QuietHours | None:
    match prompt.kept_quiet_hours:
        case None if prompt.seat.user:
            return prompt.seat.user.quiet_hours
        case [start, end, zone]:
            return QuietHours(time.fromisoformat(start), time.fromisoformat(end), ZoneInfo(zone))
    return None


def _quiet_periods(
    game: Game, prompt: Prompt, since: datetime
) -> Iterator[tuple[datetime, datetime]]:
    """The periods from `since` on in which the player's quiet hours stop the clock."""
    if game.quiet_allowance and (hours := _quiet_hours(prompt)):
        for begin, end in hours.periods(since):
            if (end := min(end, begin + game.quiet_allowance)) > since:
                yield max(begin, since), end


def _moment_after(game: Game, prompt: Prompt, moment: datetime, length: timedelta) -> datetime:
    """When the clock will have run for `length`, counting from `moment`."""
    for begin, end in _quiet_periods(game, prompt, moment):
        if moment + length <= begin:
            break
        length -= begin - moment
        moment = end
    return moment + length


def _running_time(game: Game, prompt: Prompt, since: datetime, until: datetime) -> timedelta:
    """How long the clock runs between two moments."""
    length = until - since
    for begin, end in _quiet_periods(game, prompt, since):
        if begin >= until:
            break
        length -= min(end, until) - begin
    return max(length, timedelta())
