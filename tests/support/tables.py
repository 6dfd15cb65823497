"""People and games, made and played through the site's own services."""

import hashlib
from itertools import count
from unittest.mock import patch

from celery import current_app
from django.conf import settings
from django.test import Client
from django.utils import timezone

from accounts.delivery import courier, destinations
from accounts.models import Channel, User
from games import tasks  # noqa: F401 (registers them)
from games.bots import easy
from games.models import PLAIN_TERMS, Asking, Game, Terms
from games.rules.cards import CARDS
from games.rules.moves import Action
from games.rules.table import Table
from games.selectors.state import asking_key, plan_key, seat_view, seats_of
from games.services import sweep
from games.services.changes import changing
from games.services.groups import membership, settling
from games.services.lobby import seating, tables
from games.services.lobby.terms import start_with_those_here
from games.services.table import asking, plans, play, unattended

NAMES = ["Kari", "Ola", "Åse", "Bjørn", "Ingrid", "Nils", "Solveig", "Pål"]
PASSWORD = "a long walk home"
_numbers = count()


def guest(name="Kari", address=None, **fields):
    user = User.objects.create(name=name, password="!", **fields)
    address = address or f"guest{next(_numbers)}@example.com"
    user.destinations.create(channel=Channel.EMAIL, address=address, confirmed=True)
    return user


def account(name="Kari", **fields):
    address = f"account{next(_numbers)}@example.com"
    return User.objects.create_user(address, PASSWORD, name=name, **fields)


def address_of(user):
    return destinations.mailbox(user).address


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def session_of(user):
    """The value of a cookie that signs this person in."""
    return browser_of(user).cookies[settings.SESSION_COOKIE_NAME].value


def seed_for(number):
    return hashlib.sha256(str(number).encode()).hexdigest()


def open_lobby(host=None, table=None, *, seed=0, title="Fredagsspill", **options):
    own = {name: options.pop(name) for name in PLAIN_TERMS if name in options}
    game = tables.open_table(host or guest(), title, Terms(table or Table(), **own), **options)
    Game.objects.filter(pk=game.pk).update(seed=seed_for(seed))
    return fresh(game)


def fill_with_bots(game):
    """Deal a lobby's own table, with easy bots in its free seats."""
    Game.objects.filter(pk=game.pk).update(bot_level="easy")
    start_with_those_here(game, fresh(game).host, fresh(game).table)


def start(people=None, table=None, **options):
    """A running game with a known seed. Seats that the people don't fill go to easy bots."""
    table = table or Table()
    if not isinstance(people, list):
        people = [guest(NAMES[n % 8]) for n in range(people or table.seats)]
    game = open_lobby(people[0], table, **options)
    # All but the last sit down in one change, which takes a third of the queries.
    if early := people[1:-1]:
        with changing(game) as locked:
            for person in early:
                if game.group:
                    membership.enrol(game.group, person)
                seating.add_person(locked, person, "")
    for person in people[1:][-1:]:
        tables.sit_down(game, person)
    if len(people) < table.seats:
        fill_with_bots(game)
    return fresh(game)


def fresh(game):
    return Game.objects.get(pk=game.pk)


def person_at(game, number):
    return game.seats.get(number=number).user


def view_for(game, number):
    game = fresh(game)
    seats = seats_of(game)
    return seat_view(game, seats, None if number is None else seats[number])


def prompts(game):
    return list(game.prompts.select_related("seat__user").order_by("seat__number"))


def awaited(game):
    return prompts(game)[0]


def choice_for(game, prompt):
    return None if prompt.action == Action.ROLL else easy.choose(view_for(game, prompt.seat.number))


def form_for(game, prompt):
    choice = choice_for(game, prompt)
    return {"prompt": prompt.key, prompt.action: "1" if choice is None else str(choice)}


def answer(game, prompt=None):
    prompt = prompt or awaited(game)
    value = choice_for(game, prompt)
    play.make_move(game, prompt.seat.user, prompt.key, Action(prompt.action), value)


def play_until(game, reached):
    """Play until the waiting prompts satisfy `reached`, and give them."""
    while waiting := prompts(game):
        if waiting[0].unattended:
            unattended.move(game.pk)
        elif reached(waiting):
            return waiting
        else:
            answer(game, waiting[0])
    return None


def play_to(game, *actions):
    waiting = play_until(game, lambda waiting: waiting[0].action in actions)
    assert waiting, f"this deal never asks for {actions}: see positions.heading_for"
    return waiting


def finish(game):
    """Every move goes through the site. `positions.finished` is quicker, where the end will do."""
    play_until(game, lambda waiting: False)
    return fresh(game)


def deliver():
    for channel in Channel.values:
        while delivery := courier.claim(channel):
            courier.deliver(delivery)


def work(until=None):
    """A sweep of the games, with the tasks that it wakes run here."""
    with patch.object(sweep, "wake") as wake:
        sweep.settle_due(until or timezone.now())
    for call in wake.call_args_list:
        current_app.tasks[call.args[0]](*call.args[1:])
    settling.settle_groups()
    deliver()


def seat_of_person(game, user):
    return next(seat for seat in seats_of(fresh(game)) if seat.user_id == user.pk)


def asking_form(game, user, choice="when_it_matters"):
    return {"seen": asking_key(seat_of_person(game, user)), "asking": choice}


def choose_asking(game, user, choice="when_it_matters"):
    asking.choose(game, user, asking_key(seat_of_person(game, user)), Asking(choice))


def plan_form(game, user, place=0):
    """A tap on the card at this place in the person's hand."""
    seat = seat_of_person(game, user)
    view = view_for(game, seat.number)
    return {"seen": plan_key(seat, view), "plan": str(view.hand[place])}


def plan_next(game, user, place=0):
    form = plan_form(game, user, place)
    plans.plan_next(game, user, form["seen"], CARDS[form["plan"]])
