"""How long a game of eight takes, and how often a team wins, by how much its players are asked.

The days come from the real services, with simulated people on a simulated clock. They sleep from 23
to 07. Awake, they answer after a log-normal delay (median 45 minutes, sigma 1.2), or at once if
they have just moved. In a live game the median is 8 seconds (sigma 0.6), and nobody sleeps.
"""

import math
import random
import statistics
from collections import Counter
from datetime import UTC, datetime, timedelta

import time_machine
from django.utils import timezone

from accounts.models import User
from games.lengths import LENGTHS
from games.models import Pace
from games.rules.table import Table
from games.services.table import unattended
from tests.support.tables import NAMES, answer, prompts, start

from . import plan_wins

GAMES = 50
DEALS = 20_000
# How many of the eight choose to be called only when it matters, for each length.
CALLED_LESS = {"tonight": [0], "days": [0, 4, 8], "short": [0, 8]}


def main(*parts):
    """The parts are `wins`, and the names of the lengths. With none, all are run."""
    for part in parts or ("wins", *CALLED_LESS):
        if part == "wins":
            print("Wins:", plan_wins.measure(DEALS), "(target: within 1.5 points)", flush=True)
        for called_less in CALLED_LESS.get(part, ()):
            print(f"{part}, {called_less} of 8 called less: {_median_game(part, called_less)}")


def _median_game(name, called_less):
    length = LENGTHS[name]
    terms = {
        "table": length.applied_to(Table()),
        "pace": length.pace,
        "roll_wait": length.roll_wait,
    }
    games = [simulate(seed, called_less, **terms) for seed in range(GAMES)]
    days = statistics.median(days for days, _decisions in games)
    takes = f"{days:.1f} days" if days > 0.1 else f"{days * 24 * 60:.0f} minutes"
    decisions = statistics.fmean(made for _days, decisions in games for made in decisions)
    return f"{takes}, and {decisions:.1f} times asked for each of those, or of all if none"


def simulate(seed, called_less, **terms):
    """Play one game. Give its days, and how often each of those, or else of all, was asked."""
    chance = random.Random(seed)
    began = datetime(2027, 1, 11, 7, tzinfo=UTC) + timedelta(hours=chance.uniform(0, 16))
    later = _later_tonight if terms["pace"] == Pace.LIVE else _later_over_days
    with time_machine.travel(began, tick=False) as clock:
        # With no mailbox, since a notice that is never sent would stop their clocks.
        people = [User.objects.create(name=name, password="!") for name in NAMES]
        chosen = chance.sample(people, called_less)
        User.objects.filter(pk__in=[one.pk for one in chosen]).update(only_when_it_matters=True)
        game = start(people, seed=seed, **terms)
        due = {}  # when each prompt is answered
        asked = Counter()
        mover = None
        while waiting := prompts(game):
            if waiting[0].unattended:
                unattended.move(game.pk)
                continue
            for prompt in waiting:
                if prompt.key not in due:
                    is_here = prompt.seat == mover and game.pace != Pace.LIVE
                    moment = timezone.now() if is_here else later(chance)
                    due[prompt.key] = min(moment, prompt.deadline or moment)
                    asked[prompt.seat.user_id] += 1
            prompt = min(waiting, key=lambda prompt: due[prompt.key])
            clock.move_to(due[prompt.key])
            if timezone.now() == prompt.deadline:
                unattended.move(game.pk, overdue_at=prompt.deadline)
                mover = None
            else:
                mover = prompt.seat
                answer(game, prompt)
        days = (timezone.now() - began) / timedelta(days=1)
        return days, [asked[person.pk] for person in chosen or people]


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
