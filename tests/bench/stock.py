"""Filling a site with a group and its history, in the site's own process."""

import json

from django.db import connection, transaction
from django.utils import timezone

from games.models import Analysis, Credit, Game, Hand, Message, Move, Report, Result, Season, Seat
from games.rules.record import write_record
from games.rules.table import Table
from games.selectors.notebook import strangers_to
from games.selectors.state import record_of, seats_of
from games.services.groups import next_game
from games.services.table import notebook
from tests.support.analyses import work_off
from tests.support.friends import deal_to, join, play_out
from tests.support.positions import skip_until
from tests.support.tables import NAMES, account, guest, seed_for, session_of, start, view_for
from tests.support.tour import addresses, route_names
from tests.test_routes import GET, ROUTES

SEATS = 8
SEASON = 10
COPIES_FROM = 10**9  # their first primary key


def stock(games, members, messages):
    """Give the host's session, and a request for each route: its name, state, path and form.

    The group has that many finished games, one in mid-war and one in its lobby. Each of the
    last three has that many messages, and the host has played in them all.
    """
    kari = account(is_staff=True, is_superuser=True)
    players = [kari, *map(guest, NAMES[1:])]
    over = _played_with_guesses(players)
    work_off()
    group = over.group
    running = _in_mid_war(group, players)
    for number in range(SEATS, members):
        join(group, guest(f"Venn {number}"))
    group.members.update(wish="ask")
    lobby = next_game.deal(group, kari)
    for later, game in ((2, lobby), (1, running)):
        Game.objects.filter(pk=game.pk).update(number=games + later)
    copy_finished_game(over, games - 1)
    for game in (lobby, running, over):
        _talk(game, messages)
    found = addresses(kari, lobby, running, over)
    requests = [(name, state, path, GET) for (name, state), path in found.items()]
    requests += [
        (name, state, found[name, state], form)
        for name, (state, form, _who) in ROUTES.items()
        if form is not GET
    ]
    unreached = set(route_names()) - {name for name, _state in found}
    return {"session": session_of(kari), "requests": requests, "unreached": sorted(unreached)}


def a_record():
    game = Game.objects.filter(status=Game.Status.FINISHED).earliest("pk")
    return json.dumps(write_record(record_of(game, seats_of(game))))


def _played_with_guesses(players):
    game = start(players, Table())
    for seat, player in enumerate(players):
        view = view_for(game, seat)
        rival = next(suit for suit in game.table.suits if suit != view.suit)
        notebook.guess(game, player, dict.fromkeys(strangers_to(view), rival))
    return play_out(game)


def _in_mid_war(group, players):
    """After a few tricks, with the host among those who must roll."""

    def host_must_roll(state):
        war = state.war
        return len(state.tricks) >= 3 and war and war.action == "roll" and 0 in war.actors

    game = next_game.deal(group, players[0])
    Game.objects.filter(pk=game.pk).update(seed=seed_for(0))
    return skip_until(deal_to(group, players), host_must_roll)


def _talk(game, messages):
    """One message in fifty is reported."""
    seats = list(game.seats.exclude(user=None))
    speakers = (seats[number % len(seats)] for number in range(messages))
    said = Message.objects.bulk_create(
        Message(game=game, seat=seat.number, author=seat.user, text=f"Hei, dette er nummer {n}!")
        for n, seat in enumerate(speakers)
    )
    Report.objects.bulk_create(Report(message=one, reporter=game.host) for one in said[::50])


@transaction.atomic
def copy_finished_game(game, count):
    """Give its group more games like it. The host plays in all, and the other members in turn."""
    if not count:
        return
    members = list(game.group.members.values_list("pk", "user"))
    assert members == [(members[0][0] + n, members[0][1] + n) for n in range(len(members))]

    def in_turn(first, seat):
        other = f"1 + (n * {SEATS - 1} + t.{seat} - 1) % {len(members) - 1}"
        return f"{first} + CASE t.{seat} WHEN 0 THEN 0 ELSE {other} END"

    copy = f"{COPIES_FROM} + n"
    seat = f"{COPIES_FROM} + n * {SEATS} + t.{{}} - {game.seats.first().pk}"
    of_game = f"t.game_id = {game.pk}"
    of_seats = f"t.seat_id IN (SELECT id FROM games_seat WHERE game_id = {game.pk})"
    own = {"code": "CAST(n AS TEXT)", "number": "n + 1", "rematch_id": "NULL"}
    _copy(Game, count, f"t.id = {game.pk}", id=copy, **own)
    people = in_turn(members[0][1], "number")
    _copy(Seat, count, of_game, id=seat.format("id"), game_id=copy, user_id=people)
    for model in (Hand, Result):
        _copy(model, count, of_seats, seat_id=seat.format("seat_id"))
    _copy(Analysis, count, of_game, game_id=copy)
    _copy(Move, count, of_game, id=f'{COPIES_FROM} + n * 1000 + t."index"', game_id=copy)
    seasons = game.group.seasons
    first = seasons.get().pk
    if count >= SEASON:
        _copy(Season, count // SEASON, f"t.id = {first}", id=copy, number="n + 1")
    seasons.exclude(pk=seasons.latest("number").pk).update(games=SEASON, ended_at=timezone.now())
    seasons.filter(ended_at=None).update(games=count % SEASON + 1)
    _copy(
        Credit,
        count,
        of_game,
        id=f"{COPIES_FROM} + n * {SEATS} + t.seat",
        game_id=copy,
        season_id=f"CASE WHEN n < {SEASON} THEN {first} ELSE {COPIES_FROM} + n / {SEASON} END",
        member_id=in_turn(members[0][0], "seat"),
    )
    if connection.vendor == "postgresql":
        # Or the server would do this by itself while it is measured.
        connection.cursor().execute("ANALYZE")


def _copy(model, count, where, **changed):
    """Copy rows inside the database, which takes a fraction of the ORM's time."""
    table = model._meta.db_table
    columns = [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    copies = f"copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})"
    connection.cursor().execute(
        f"WITH RECURSIVE {copies} "
        f"INSERT INTO {table} ({names}) SELECT {values} FROM copies, {table} t WHERE {where}"
    )
