"""What the served tests do in the site's own process."""

from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from accounts.delivery import courier
from accounts.links import revoke
from accounts.models import Delivery
from games.models import Game, Link, Message, Prompt
from games.services import links
from games.services.people import account
from games.services.table import chat
from tests.support.links import invite_key, screen_key, spectator_key
from tests.support.positions import finished, mid_war, rehearsed_to_a_final_war, skip_until
from tests.support.secrets import swap_secrets
from tests.support.tables import browser_of, fresh, open_lobby, person_at, prompts, start


def run_out_the_clocks():
    return Prompt.objects.exclude(deadline=None).update(deadline=timezone.now())


def let_a_lease_pass():
    """By exactly one lease, so a claim that lasted longer would still hold."""
    pending = Delivery.objects.filter(state="pending")
    return pending.update(due_at=F("due_at") - courier.LEASE)


def skip_to_the_last_trick():
    for game in Game.objects.filter(status="running"):
        skip_until(game, lambda state: len(state.tricks) >= state.table.tricks - 1)


def set_tables(*positions):
    """Each is a "lobby", a "dealt" table, a "war", or a war whose secrets are "swapped".

    What is swapped is all that seat 0 may not see.
    """
    return [_set_table(position) for position in positions]


def _set_table(position):
    arrange = {"lobby": open_lobby, "dealt": start, "war": mid_war, "swapped": mid_war}
    game = arrange[position]()
    if position == "swapped":
        swap_secrets(game, 0)
    links.allow_spectators(game, game.host, allowed=True)
    links.allow_screen(game, game.host)
    game = fresh(game)
    users = [seat.user for seat in game.seats.all()]
    return {
        "code": game.code,
        "version": game.version,
        "key": spectator_key(game),
        "screen_key": screen_key(game),
        "invite": invite_key(game),
        "sessions": [browser_of(user).cookies["partners_session"].value for user in users],
        "awaited": [prompt.seat.number for prompt in prompts(game)],
    }


def say(code):
    game = Game.objects.get(code=code)
    chat.say(game, game.host, "Hei!")


def shut_out(code, session):
    """End the session, and the access of seats 2 to 5 and the spectators, each in its own way."""
    game = Game.objects.get(code=code)
    Session.objects.filter(pk=session).delete()
    revoke(person_at(game, 2))
    account.block(person_at(game, 3))
    account.delete_account(person_at(game, 4))
    with_a_new_password = person_at(game, 5)
    with_a_new_password.set_password("a new password")
    with_a_new_password.save()
    game.links.filter(purpose=Link.Purpose.SPECTATOR).update(ends_at=timezone.now())


def count_games():
    return Game.objects.count()


def deal_a_game_with_a_final_war(people):
    """Bots fill the other seats. If the people make the moves that are listed, it ends so."""
    game, states, moves = rehearsed_to_a_final_war(people)
    links.allow_spectators(game, game.host, allowed=True)
    links.allow_screen(game, game.host)
    users = [seat.user for seat in game.seats.all() if seat.user]
    return {
        "path": game.get_absolute_url(),
        "keys": [spectator_key(game), screen_key(game)],
        "sessions": [browser_of(user).cookies["partners_session"].value for user in users],
        "choices": [
            [str(move.value) for move in moves if move.seat == seat and move.action != "roll"]
            for seat in range(people)
        ],
        "points": [sum(state.scores.values()) for state in states],
    }


def talk_a_lot(messages):
    """The host of a finished game says this much. Give their session."""
    game = finished()
    Message.objects.bulk_create(
        Message(game=game, seat=0, author=game.host, text=str(n)) for n in range(messages)
    )
    return browser_of(game.host).cookies["partners_session"].value
