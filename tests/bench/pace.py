"""How long a game of eight takes, and how often a team wins, for each way to plan.

The days come from the real services, with simulated people on a simulated clock. They sleep from 23
to 07. Awake, they answer after a log-normal delay (median 45 minutes, sigma 1.2), or at once if
they have just moved. In a live game the median is 8 seconds (sigma 0.6), and nobody sleeps.
Whenever they are at the table they top up their plan, with their rivals' lowest cards.
"""

import math
import random
import statistics
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import time_machine
from django.utils import timezone

from accounts.models import User
from games.bots.plans import Guard, in_shedding_order
from games.lengths import LENGTHS
from games.models import Pace
from games.rules.table import Table
from games.selectors.state import intent_of, plan_key, plan_of, seat_view, seats_of
from games.services.table import plans, unattended
from tests.support.tables import NAMES, answer, fresh, prompts, start

from . import plan_wins

GAMES = 50
DEALS = 20_000
WHOLE_HAND = 99


class Habit(NamedTuple):
    has_orders: bool = False
    cards_ahead: int = 0
    guard: Guard | None = plan_wins.IN_TURN


HABITS = {
    "by hand": Habit(),
    "automatic rolls and standing orders": Habit(True),
    "… and one guarded card (target: 4.5 days)": Habit(True, 1, Guard.ASK),
    "… and the whole hand, guarded (target: 2.5 days)": Habit(True, WHOLE_HAND, Guard.ASK),
    "… and one card that is swapped if it matters": Habit(True, 1, Guard.SWAP),
    "… and the whole hand, swapped if it matters": Habit(True, WHOLE_HAND, Guard.SWAP),
    "… and one card that is played anyway": Habit(True, 1, Guard.NONE),
    "… and the whole hand, played anyway": Habit(True, WHOLE_HAND, Guard.NONE),
}


def main(*parts):
    """The parts are `days`, `wins` and `lengths`. With none, all are run."""
    parts = parts or ("days", "wins", "lengths")
    wins = plan_wins.measure(DEALS) if "wins" in parts else {}
    for name, habit in HABITS.items():
        figures = [_median_game(habit, pace=Pace.NO_LIMIT)] if "days" in parts else []
        figures += [str(wins[habit.guard])] if wins else []
        if figures:
            print(f"{name}: {', '.join(figures)}", flush=True)
    if wins:
        print(f"guarded, with standing orders choosing in wars: {wins[plan_wins.WITH_ORDERS]}")
    for length in LENGTHS.values() if "lengths" in parts else ():
        table = length.applied_to(Table())
        terms = {"table": table, "pace": length.pace, "roll_wait": length.roll_wait}
        print(f"{length.label}, as it comes: {_median_game(Habit(), **terms)}", flush=True)
        if length.takes_with_plans:
            planned = _median_game(Habit(False, WHOLE_HAND, Guard.ASK), **terms)
            print(f"… if all plan their whole hands: {planned}", flush=True)


def _median_game(habit, **terms):
    games = (simulate(seed, habit, **terms) for seed in range(GAMES))
    waits, days = map(statistics.median, zip(*games, strict=True))
    length = f"{days:.2f} days" if days > 0.1 else f"{days * 24 * 60:.0f} minutes"
    return f"{waits:.0f} waits in a row, {length}"


def simulate(seed, habit, **terms):
    """Play one game, and give its waits in a row and its days."""
    chance = random.Random(seed)
    began = datetime(2027, 1, 11, 7, tzinfo=UTC) + timedelta(hours=chance.uniform(0, 16))
    later = _later_tonight if terms["pace"] == Pace.LIVE else _later_over_days
    with time_machine.travel(began, tick=False) as clock:
        # With no mailbox, since a notice that is never sent would stop their clocks.
        people = [User.objects.create(name=name, password="!") for name in NAMES]
        game = start(people, seed=seed, **terms)
        for person in people if habit.has_orders else ():
            plans.set_orders(game, person, roll_for_me=True, orders="always")
        # For each prompt: when it is answered, and how many waits lead up to that.
        due = {}
        waits = 0
        mover = None
        while waiting := prompts(game):
            if waiting[0].unattended:
                unattended.move(game.pk)
                continue
            for prompt in waiting:
                if prompt.key not in due:
                    is_here = prompt.seat == mover and game.pace != Pace.LIVE
                    moment = timezone.now() if is_here else later(chance)
                    due[prompt.key] = (
                        min(moment, prompt.deadline or moment),
                        waits + (not is_here),
                    )
            prompt = min(waiting, key=lambda prompt: due[prompt.key])
            clock.move_to(due[prompt.key][0])
            waits = max(waits, due[prompt.key][1])
            if timezone.now() == prompt.deadline:
                unattended.move(game.pk, overdue_at=prompt.deadline)
                mover = None
                continue
            mover = prompt.seat
            answer(game, prompt)
            _top_up(game, mover, habit)
        return waits, (timezone.now() - began) / timedelta(days=1)


def _later_tonight(chance):
    return timezone.now() + timedelta(seconds=chance.lognormvariate(math.log(8), 0.6))


def _later_over_days(chance):
    """An answer that would fall in the night comes after a new delay, counted from seven."""
    moment = timezone.now()
    while True:
        if not 7 <= moment.hour < 23:
            moment = (moment + timedelta(hours=1)).replace(hour=7, minute=0, second=0)
        moment += timedelta(minutes=chance.lognormvariate(math.log(45), 1.2))
        if 7 <= moment.hour < 23:
            return moment


def _top_up(game, mover, habit):
    while habit.cards_ahead and (game := fresh(game)).is_running:
        seats = seats_of(game)
        view = seat_view(game, seats, seats[mover.number])
        plan = plan_of(seats[mover.number])
        planned = [entry.card for entry in intent_of(plan).cards]
        free = in_shedding_order((Counter(view.hand) - Counter(planned)).elements(), view.suit)
        if view.decision or len(planned) >= habit.cards_ahead or not free:
            return
        plans.add_card(game, mover.user, plan_key(plan, view), str(free[0]), habit.guard)
