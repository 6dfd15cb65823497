"""What the fault run does in the site's own process: setting tables, and reading the outcome."""

import random

from django.db import transaction

from accounts import sessions
from accounts.links import personal_link, token_of
from accounts.models import Delivery
from games.models import Game, Move, Seat
from games.rules.table import Table
from tests.support.links import invite_key, offer
from tests.support.tables import awaited, browser_of, form_for, guest, open_lobby, start


@transaction.atomic
def set_tables(games, people):
    tables = []
    for number in range(games):
        users = [guest(f"P{n}", f"g{number}p{n}@example.com") for n in range(people)]
        game = start(users, seed=number)
        link = {user: personal_link(user, game.get_absolute_url()) for user in users}
        tables.append([(f"g{number}p{n}@example.com", link[user]) for n, user in enumerate(users)])
    return tables


@transaction.atomic
def set_races(count):
    """Tables where people leave, delete, merge, change address and replace seats, all at once.

    Gives each race's requests as (what, session, path, form).
    """
    return [_set_race(number) for number in range(count)]


def _set_race(number):
    people = [guest(f"R{n}", f"race{number}r{n}@example.com") for n in range(4)]
    newcomer, heir = (guest(name, f"race{number}{name}@example.com") for name in ("New", "Heir"))
    # The same people in the opposite order, so that their locks could cross.
    games = [
        start(order, Table("SH", 2, 1), seed=number, title="Race")
        for order in (people, people[::-1])
    ]
    lobby = open_lobby(people[0], title="Race")
    chance = random.Random(number)
    keys = {user: _session_of(user) for user in (*people, newcomer)}
    race = []
    for game in games:
        path = game.get_absolute_url()
        prompt = awaited(game)
        offered = offer(game, game.host, chance.randrange(1, 4))
        replace = {"do": "give_to_bot", "seat": chance.randrange(1, 4), "sure": 1}
        race += [
            ("moving", keys[prompt.seat.user], f"{path}move/", form_for(game, prompt)),
            ("leaving", keys[chance.choice(people)], f"{path}manage/", {"do": "leave", "sure": 1}),
            ("replacing a seat", keys[game.host], f"{path}manage/", replace),
            ("replacing a seat", keys[newcomer], f"/seat/{offered.key}/", {}),
        ]
    for n, user in enumerate(chance.sample(people, 2)):
        address = {"email": chance.choice(["", f"race{number}new{n}@example.com"])}
        path = chance.choice(["/me/notices/", "/me/notices/email/"])
        race.append(("changing an address", keys[user], path, address | {"time_zone": "UTC"}))
    for user in chance.sample([*people, newcomer], 2):
        race.append(("deleting", keys[user], "/me/delete/", {}))
        race.append(("joining", keys[user], f"/join/{invite_key(lobby)}/", {}))
    signed_in_over = {sessions.FORMER_GUEST: token_of(chance.choice(people))}
    merge = {"yes": 1, "sure": 1}
    race.append(("merging", _session_of(heir, **signed_in_over), "/me/bring/", merge))
    return race


def _session_of(user, **facts):
    session = browser_of(user).session
    session.update(facts)
    session.save()
    return session.session_key


def moves_by_people():
    """Each as its form had it: the prompt's key, the action and the value."""
    seat_ids = {
        (game, number): pk for pk, game, number in Seat.objects.values_list("pk", "game", "number")
    }
    moves = Move.objects.filter(by="player").exclude(game__title="Race")
    rows = moves.values_list("game", "seat", "turn", "action", "value")
    return [
        (f"{seat_ids[game, seat]}-{turn}", action, "1" if action == "roll" else str(value))
        for game, seat, turn, action, value in rows
    ]


def outcome():
    games = Game.objects.exclude(title="Race")
    sent = Delivery.objects.filter(state="sent", destination__address__startswith="g")
    return {
        "finished": games.filter(status="finished").count(),
        "all_moves": Move.objects.count(),
        "moves": moves_by_people(),
        "sent": list(sent.values_list("destination__address", flat=True)),
        "unsent": Delivery.objects.filter(state__in=["pending", "failed"]).count(),
    }
