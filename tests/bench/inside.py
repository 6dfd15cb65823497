"""What the speed benchmark does in the site's own process."""

import time
from collections import Counter
from datetime import timedelta
from itertools import islice

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Delivery
from games.bots import easy
from games.models import Credit, Game, Hand, Move, Prompt, Result, Season, Seat, Terms
from games.presenters.table.public_table import public_table
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, SeatMove
from games.rules.table import Table
from games.rules.view import view_of
from games.selectors.state import chance_of, seats_of, state_of
from games.services.groups import settling
from games.services.lobby import tables
from games.services.table import presence
from tests.support.programs import eventually
from tests.support.tables import finish, guest, session_of, start

# Of each stored game's log. Whole logs would be 18 million rows.
MOVES_COPIED = 10


@transaction.atomic
def scripted_games(count, seats=8, steps=None):
    """Running games, each with its players' cookies and the forms that they will send."""
    table = Table("SHDC", seats // 4, seats // 4)
    return [_scripted(start(table=table, seed=n), steps) for n in range(count)]


def _scripted(game, steps):
    script = list(islice(_script(game), steps))
    return {
        "pk": game.pk,
        "version": game.version,
        "backdrop": public_table(game).backdrop,
        "turns": public_table(game).turns,
        "path": game.get_absolute_url(),
        "sessions": [session_of(seat.user) for seat in game.seats.all()],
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
    _copy_a_finished_game(count)
    if connection.vendor == "postgresql":
        # Or the server would do this by itself while it is measured.
        for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
            connection.cursor().execute(statement)


@transaction.atomic
def _copy_a_finished_game(count):
    game = finish(start())
    settling.settle_groups()  # or the worker would count each copy while it is measured
    base = 10**9
    copy = f"{base} + n"
    seat = f"{base} + n * 8 + t.{{}} - {game.seats.first().pk}"
    of_game = f"t.seat_id IN (SELECT id FROM games_seat WHERE game_id = {game.pk})"
    _copy(Game, count, f"t.id = {game.pk}", id=copy, code="CAST(n AS TEXT)", number="n + 1")
    _copy(Seat, count, f"t.game_id = {game.pk}", id=seat.format("id"), game_id=copy)
    _copy(Hand, count, of_game, seat_id=seat.format("seat_id"))
    _copy(Result, count, of_game, seat_id=seat.format("seat_id"))
    of_season = f"t.group_id = {game.group_id}"
    _copy(Season, count // 10 + 1, of_season, id=copy, number="n + 1", ended_at="CURRENT_TIMESTAMP")
    credit = f"{base} + n * 8 + t.seat"
    season = f"{base} + n / 10 + 1"
    _copy(Credit, count, f"t.game_id = {game.pk}", id=credit, game_id=copy, season_id=season)
    early = f't.game_id = {game.pk} AND t."index" < {MOVES_COPIED}'
    _copy(Move, count, early, id=f'{base} + n * {MOVES_COPIED} + t."index"', game_id=copy)


def _copy(model, count, where, **changed):
    table = model._meta.db_table
    columns = [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    copies = f"copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})"
    connection.cursor().execute(
        f"WITH RECURSIVE {copies} "
        f"INSERT INTO {table} ({names}) SELECT {values} FROM copies, {table} t WHERE {where}"
    )
