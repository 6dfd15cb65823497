"""A game never passes its people by: when the table waits, and how they come back to it."""

from datetime import timedelta
from functools import partial
from itertools import combinations_with_replacement

import pytest
from django.utils import timezone

from accounts.common.errors import Refused
from games.models import Game, Pace, Seat, Terms
from games.rules.table import Table
from games.services.checks import ADMIN
from games.services.groups import hand_overs
from games.services.lobby import tables, terms
from games.services.people.away import set_away
from games.services.table import presence, prompts
from games.services.table.phases import phase_for
from tests.support.clocks import pause
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.tables import (
    address_of,
    answer,
    asking_form,
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    person_at,
    plan_form,
    play_until,
    start,
    work,
)

DAY = timedelta(days=1)
HOUR = timedelta(hours=1)
FOUR = Table("SH", 2, 1)

pytestmark = pytest.mark.usefixtures("clock", "smtp")


@pytest.fixture
def game():
    """Kari, who is the host, and Ola, with two bots."""
    return start(2, FOUR)


@pytest.fixture
def kari(game):
    return person_at(game, 0)


@pytest.fixture
def ola(game):
    return person_at(game, 1)


def go_away(user, days):
    user.away_until = timezone.now() + days * DAY
    set_away(user, user.away_until)


def let_pass(clock, days):
    for _day in range(days):
        work()
        clock.shift(DAY)
    work()


def let_pass_until(clock, game, reached):
    for _day in range(30):
        if reached(fresh(game)):
            return fresh(game)
        let_pass(clock, 1)
    raise AssertionError("a month was not enough")


def subjects(smtp, user):
    return [mail.subject.split(" · ")[0] for mail in smtp.to(address_of(user))]


def page(game, user):
    return text_of(browser_of(user).get(game.get_absolute_url()))


@pytest.mark.parametrize(
    "people", [*combinations_with_replacement(Seat.Presence.values, 2)], ids=str
)
def test_bots_play_alone_only_if_every_person_has_asked(people):
    table = [Seat(user_id=1, presence=one) for one in people] + [Seat(bot="easy")]
    plays = "called" not in people and ("present" in people or set(people) == {"autopilot"})
    assert (phase_for(table, paused=False) == "playing") == plays
    assert phase_for(table, paused=True) == "paused"
    assert phase_for(table[2:], paused=True) == "waiting"


@pytest.mark.stack
def test_the_table_waits_for_two_friends_who_go_away(clock, smtp, game, kari, ola):
    deliver()
    go_away(kari, 40)
    go_away(ola, 50)
    made = fresh(game).move_count
    smtp.mails.clear()
    let_pass(clock, 39)
    assert (fresh(game).phase, fresh(game).move_count, smtp.mails) == ("waiting", made, [])
    assert "the table waits until somebody comes back" in page(game, ola)
    let_pass(clock, 1)
    prompt = play_until(game, lambda waiting: True)[0]
    deliver()
    assert (prompt.seat.user, prompt.deadline) == (kari, timezone.now() + DAY)
    assert subjects(smtp, kari) == ["Your turn"]


def test_a_turn_that_was_held_begins_anew_with_a_notice(clock, smtp):
    game = start(2, Table("SH", 1, 1))
    asked = awaited(game).seat.user
    go_away(game.seats.exclude(user=asked).get().user, 9)
    deliver()
    clock.shift(23 * HOUR)
    go_away(asked, 2)
    smtp.mails.clear()
    let_pass(clock, 2)
    assert awaited(game).deadline == timezone.now() + DAY
    assert subjects(smtp, asked) == ["Your turn"]


@pytest.mark.stack
def test_it_waits_and_stays_open_when_one_is_away_and_the_other_misses(
    clock, smtp, game, kari, ola
):
    go_away(kari, 20)
    made = let_pass_until(clock, game, lambda game: game.is_waiting).move_count
    assert subjects(smtp, ola)[-1] == "The table is still waiting for you"
    while timezone.now() + DAY < kari.away_until:
        let_pass(clock, 1)
        assert (fresh(game).move_count, fresh(game).closes_at) == (made, None)
    let_pass(clock, 1)
    assert fresh(game).is_playing


def test_one_friends_autopilot_does_not_play_the_other_out_of_the_game(game, kari, ola):
    go_away(kari, 2)
    presence.choose_autopilot(game, ola)
    work()
    assert (fresh(game).phase, fresh(game).move_count) == ("waiting", 0)
    browser_of(kari).post(f"/g/{game.code}/plan/", asking_form(game, kari, "nothing"))
    work()
    assert fresh(game).is_finished


@pytest.mark.parametrize("absence", ["away", "autopilot"])
def test_in_a_pause_no_bot_moves_for_a_person(game, kari, ola, absence):
    pause(game)
    for person in (kari, ola):
        go_away(person, 2) if absence == "away" else presence.choose_autopilot(game, person)
    work()
    assert not game.moves.filter(seat__in=[0, 1]).exists()
    assert not game.prompts.filter(answerer="worker").exists()
    assert "A stand-in will play for you when the clocks run" in page(game, ola)
    with pytest.raises(Refused, match="No stand-in moves"):
        prompts.send_for_stand_in(game)
    pause(game, False)
    work()
    assert fresh(game).is_finished == (absence == "autopilot")


def test_a_pause_calls_off_a_stand_in_that_an_admin_has_sent_for():
    game = start(4, FOUR)
    prompts.send_for_stand_in(game)
    pause(game)
    work()
    assert not game.moves.exists()


@pytest.mark.parametrize("kind", ["lobby", "no limit", "paused"])
def test_no_idle_table_closes_before_a_day_of_return(clock, kind):
    game = open_lobby() if kind == "lobby" else start(2, FOUR, pace=Pace.NO_LIMIT)
    if kind == "paused":
        pause(game)
    go_away(game.host, 100)
    for _month in range(3):
        clock.shift(33 * DAY)
        work()
        assert (fresh(game).is_open, fresh(game).closes_at) == (True, None)
    for _month in range(3):
        clock.shift(33 * DAY)
        work()
    assert fresh(game).status == "cancelled"


def plan_my_hand(game, seat):
    return "plan/card/", plan_form(game, seat.user)


ACTS = {
    "a plan": plan_my_hand,
    "orders": lambda game, seat: ("plan/", asking_form(game, seat.user)),
    "a message": lambda game, seat: ("say/", {"text": "Her er jeg"}),
    "notes": lambda game, seat: ("notebook/", {"text": "Hm"}),
    "a card that comes too late": lambda game, seat: (
        "move/",
        {"prompt": f"{seat.pk}-0", "action": "play", "value": "AS"},
    ),
    "the warning's button": lambda game, seat: ("here/", {}),
}


@pytest.fixture
def closing(clock, game):
    return let_pass_until(clock, game, lambda game: game.closes_at)


@pytest.mark.parametrize("act", ACTS)
def test_any_act_takes_my_seat_back_and_keeps_the_table_open(closing, act):
    seat = closing.seats.filter(user__isnull=False, prompt=None).first()
    path, form = ACTS[act](closing, seat)
    browser_of(seat.user).post(f"/g/{closing.code}/{path}", form)
    seat.refresh_from_db()
    assert (seat.presence, seat.misses) == ("present", 0)
    assert (fresh(closing).phase, fresh(closing).closes_at) == ("playing", None)


def test_the_warning_comes_first_and_looking_at_it_is_no_act(closing, kari):
    browser = browser_of(kari)
    html = browser.get(closing.get_absolute_url()).text
    assert html.index("The table closes") < html.index('id="recap"') < html.index('id="live"')
    assert "Closes " in text_of(browser.get("/games/"))
    browser.post(f"/g/{closing.code}/seen/", {"moves": 1})
    browser.post(f"/g/{closing.code}/chat/read/")
    assert fresh(closing).closes_at == closing.closes_at


def test_a_private_act_keeps_an_idle_game_open_and_otherwise_tells_nobody(clock):
    game = start(2, FOUR, pace=Pace.NO_LIMIT)
    write_notes = partial(browser_of(game.host).post, f"/g/{game.code}/notebook/", {"text": "Hm"})
    game.seats.filter(user=game.host).update(misses=1)
    write_notes()
    assert (fresh(game).version, game.seats.first().misses) == (game.version, 0)
    clock.shift(31 * DAY)
    work()
    assert fresh(game).closes_at
    write_notes()
    assert fresh(game).closes_at is None


def test_an_act_ends_no_absence_that_i_chose(game, kari, ola):
    go_away(kari, 2)
    presence.choose_autopilot(game, ola)
    for person in (kari, ola):
        browser_of(person).post(f"/g/{game.code}/say/", {"text": "Hilsen fra fjellet"})
    assert [seat.presence for seat in game.seats.all()[:2]] == ["away", "autopilot"]


def test_the_host_can_start_a_table_with_no_limit_that_an_admin_has_paused():
    game = start(2, FOUR, pace=Pace.NO_LIMIT)
    prompts.set_paused(game, ADMIN, paused=True)
    options = text_of(browser_of(game.host).get(f"/g/{game.code}/manage/"))
    assert "Start the clocks" in options
    assert "Give one more turn" not in options


def test_an_admin_can_remind_a_table_that_nobody_plays(smtp, closing, kari, ola):
    smtp.mails.clear()
    assert len(prompts.send_reminder(closing)) == 2
    deliver()
    assert subjects(smtp, kari) == subjects(smtp, ola) == ["The table will close"]


def test_a_host_who_misses_two_turns_is_told_that_the_role_has_gone(clock, smtp, game, kari, ola):
    while fresh(game).host == kari:
        prompt = play_until(game, lambda waiting: True)[0]
        answer(game, prompt) if prompt.seat.user == ola else let_pass(clock, 1)
    assert "The table has a new host" in subjects(smtp, kari)


def test_the_role_does_not_pass_to_somebody_who_is_away(clock, game, kari, ola):
    go_away(ola, 60)
    assert let_pass_until(clock, game, lambda game: game.is_waiting).host == kari
    presence.come_back(game, ola)
    assert fresh(game).host == ola


@pytest.mark.parametrize(("pace", "presence"), [(Pace.DAY, "away"), (Pace.LIVE, "present")])
def test_whoever_is_away_and_takes_a_seat_is_away_there_unless_it_is_live(pace, presence):
    game = start(2, FOUR, pace=pace)
    newcomer = guest("Per")
    go_away(newcomer, 2)
    hand_overs.take_seat(offer(game, game.host, 2), newcomer)
    assert game.seats.get(user=newcomer).presence == presence


def test_whoever_is_away_plays_if_their_lobby_becomes_live():
    game = open_lobby(table=FOUR)
    friend = guest("Per")
    go_away(friend, 2)
    tables.sit_down(game, friend)
    terms.change(game, game.host, Terms(FOUR, pace=Pace.LIVE), players=2)
    assert Game.objects.get().is_running
    assert game.seats.values_list("presence", "away_until").get(user=friend) == ("present", None)
