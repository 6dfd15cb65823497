"""How long a game of eight takes, with simulated people on the real services and a simulated clock.

People sleep from 23 to 07. Awake, they answer after a log-normal delay (median 45 minutes, sigma
1.2), or at once if they have just moved. Whenever they are at the table they top up their plan.
"""

import math
import random
import statistics
from collections import Counter
from datetime import UTC, datetime, timedelta

import time_machine
from django.utils import timezone

from games.models import Pace
from games.selectors.state import intent_of, plan_key, plan_of, seats_of
from games.services import plans, unattended
from tests.support.tables import answer, fresh, prompts, start, view_for

GAMES = 50
STYLES = {
    "by hand": None,
    "automatic rolls and standing orders": 0,
    "… and one planned card": 1,
    "… and three planned cards": 3,
}


def main():
    for style, cards_ahead in STYLES.items():
        waits, days = zip(*(simulate(seed, cards_ahead) for seed in range(GAMES)), strict=True)
        print(
            f"{style}: median {statistics.median(waits):.0f} waits in a row "
            f"and {statistics.median(days):.1f} days, over {GAMES} simulated games",
            flush=True,
        )


def simulate(seed, cards_ahead):
    chance = random.Random(seed)
    began = datetime(2027, 1, 11, 7, tzinfo=UTC) + timedelta(hours=chance.uniform(0, 16))
    with time_machine.travel(began, tick=False) as clock:
        game = start(seed=seed, pace=Pace.NO_LIMIT)
        if cards_ahead is not None:
            for seat in game.seats.all():
                plans.set_orders(game, seat.user, roll_for_me=True, orders="always")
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
                    here = prompt.seat == mover
                    due[prompt.key] = (
                        (timezone.now(), waits) if here else (later(chance), waits + 1)
                    )
            prompt = min(waiting, key=lambda prompt: due[prompt.key])
            clock.move_to(due[prompt.key][0])
            waits = max(waits, due[prompt.key][1])
            mover = prompt.seat
            answer(game, prompt)
            top_up(game, mover, cards_ahead or 0, chance)
        return waits, (timezone.now() - began) / timedelta(days=1)


def later(chance):
    """An answer that would fall in the night comes after a new delay, counted from seven."""
    moment = timezone.now()
    while True:
        if not 7 <= moment.hour < 23:
            moment = (moment + timedelta(hours=1)).replace(hour=7, minute=0, second=0)
        moment += timedelta(minutes=chance.lognormvariate(math.log(45), 1.2))
        if 7 <= moment.hour < 23:
            return moment


def top_up(game, seat, cards_ahead, chance):
    while cards_ahead and fresh(game).is_running:
        view = view_for(game, seat.number)
        plan = plan_of(seats_of(game)[seat.number])
        planned = [entry.card for entry in intent_of(plan).cards]
        free = sorted((Counter(view.hand) - Counter(planned)).elements())
        if view.decision or len(planned) >= cards_ahead or not free:
            return
        plans.add_card(game, seat.user, plan_key(plan, view), str(chance.choice(free)))
