"""What the benchmarks do in the site's own process."""

import time
from collections import Counter
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from accounts.links import notice_link
from accounts.models import Delivery, User
from games.bots import easy
from games.models import Analysis, Game, Move, Prompt, Terms
from games.presenters.table.public_table import public_table
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, SeatMove
from games.rules.table import Table
from games.rules.view import view_of
from games.selectors.state import chance_of, seats_of, state_of
from games.services.lobby import tables
from games.services.table import presence
from tests.support.friends import counted
from tests.support.programs import eventually
from tests.support.tables import guest, session_of, start

from .stock import copy_finished_game


def scripted_games(count, seats=8, steps=None):
    """Running games, each with its players' cookies and the forms that they will send."""
    table = Table("SHDC", seats // 4, seats // 4)
    # Each has its own transaction. A long one would count as an outage, and change the games.
    games = [start(table=table, seed=n) for n in range(count)]
    User.objects.update(wants_lessons=False)  # a lesson holds the show up, so that it can be read
    return [_scripted(Game.objects.get(pk=game.pk), steps) for game in games]


def _scripted(game, steps):
    script = list(islice(_script(game), steps))
    return {
        "pk": game.pk,
        "version": game.version,
        "backdrop": public_table(game).backdrop,
        "turns": public_table(game).turns,
        "path": game.get_absolute_url(),
        "sessions": [session_of(seat.user) for seat in game.seats.all()],
        "notice_links": [
            notice_link(seat.user, game.get_absolute_url()) for seat in game.seats.all()
        ],
        "script": [(seat, form) for seat, form, _moves in script],
        # Forced moves are made without a form, so this is more than the step's number.
        "moves_before": [moves for _seat, _form, moves in script],
    }


def _script(game):
    seats = seats_of(game)
    turns = Counter()
    state = state_of(game, seats)
    chance = chance_of(game, seats)
    while not state.winner:
        seat, action, options = waiting(state)[0]
        if action is Action.ROLL:
            value = chance.roll(seat, turns[seat], six_stands=is_king_war(state))
        else:
            value = easy.choose(view_of(state, seat))
        if len(options) != 1:
            form = {"prompt": f"{seats[seat].pk}-{turns[seat]}", action: str(value)}
            yield seat, form, turns.total()
        state, _events = apply(state, SeatMove(seat, action, value))
        turns[seat] += 1


@transaction.atomic
def put_on_autopilot(games, tables_of_people):
    for _ in range(games):
        host = guest()
        game = tables.open_table(host, "Practice", Terms(Table()), bots=7, kind=Game.Kind.PRACTICE)
        presence.choose_autopilot(game, host)
    for _ in range(tables_of_people):
        start()
    Delivery.objects.all().delete()


def time_the_timeouts():
    """Let a turn run out at each table of people, and give the seconds until its stand-in moved."""
    prompts = list(Prompt.objects.filter(game__kind=Game.Kind.FRIENDS))
    with transaction.atomic():
        for n, prompt in enumerate(prompts):
            # Spread over the sweep's period, so that some just miss one.
            prompt.deadline = timezone.now() + timedelta(seconds=3 + n * 1.1)
            prompt.save()
    time.sleep(3 + len(prompts) * 1.1)
    moves = Move.objects.filter(game__kind=Game.Kind.FRIENDS, index=0)
    eventually(lambda: moves.count() == len(prompts), 300)
    return [(moves.get(game=p.game_id).made_at - p.deadline).total_seconds() for p in prompts]


def lateness_of_mail():
    sent = Delivery.objects.filter(kind="turn", state="sent")
    running = Game.objects.filter(kind=Game.Kind.PRACTICE, status=Game.Status.RUNNING)
    return [delivery.lateness.total_seconds() for delivery in sent], running.count()


def store_games(count):
    """Give the site this many finished games, for a benchmark that is about something else."""
    game = counted()
    # Or the worker would analyse and send while the site is measured.
    Analysis.objects.all().delete()
    Delivery.objects.all().delete()
    copy_finished_game(game, count)
