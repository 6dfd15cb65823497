from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Delivery, Destination, User
from games.models import Game, Group, Member, Notebook, Plan
from games.rules.table import Table
from games.selectors.state import clock_key
from games.services import tidy
from games.services.audit import audit
from games.services.table import notebook
from tests.support.links import invite_key, seat_key
from tests.support.pages import forms_of, move_form, text_of
from tests.support.positions import finished, heading_for, mid_war, play_a_trick_and_skip_to_the_end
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
    plan_next,
    play_to,
    play_until,
    prompts,
    start,
    work,
)

DAY = timedelta(days=1)


def manage(game, user, do, **form):
    return browser_of(user).post(f"/g/{game.code}/manage/", {"do": do, "sure": 1, **form})


def let_days_pass(clock, days):
    for _ in range(days):
        deliver()
        clock.shift(DAY)
        work()


def test_two_of_eight_vanish_one_in_mid_war_and_the_game_finishes(clock, smtp):
    game = mid_war()
    in_war = awaited(game).seat
    gone = [in_war, game.seats.exclude(pk=in_war.pk).first()]
    while play_until(game, lambda waiting: waiting[0].seat in gone):
        for prompt in prompts(game):
            if prompt.seat not in gone:
                answer(game, prompt)
        let_days_pass(clock, 1)
    game = fresh(game)
    assert game.is_finished
    assert game.ended_at - game.started_at <= 4 * DAY
    assert set(game.seats.filter(presence="missed")) == set(gone)
    assert game.host not in [seat.user for seat in gone]
    assert sum("on autopilot" in mail.subject for mail in smtp.to(address_of(in_war.user))) == 1
    assert audit(game, rebuild=False).faults == []


def test_autopilot_for_a_holiday_sends_nothing_and_one_tap_ends_it():
    game = start()
    seat = awaited(game).seat
    address = f"/g/{game.code}/plan/"
    client = browser_of(seat.user)
    Delivery.objects.all().delete()
    page = client.post(address, asking_form(game, seat.user, "nothing"), follow=True)
    assert "Take my seat back" in text_of(page)
    play_until(game, lambda _: game.moves.filter(trick=3).exists())
    assert not Delivery.objects.filter(destination__user=seat.user).exists()
    client.post(address, asking_form(game, seat.user, "everything"))
    assert play_until(game, lambda waiting: waiting[0].seat == seat)[0].deadline


def test_a_move_of_my_own_wipes_out_a_miss(clock):
    game = start(1)
    play_to(game, "play")
    let_days_pass(clock, 1)
    answer(game, play_until(game, lambda _: True)[0])
    play_until(game, lambda _: True)
    let_days_pass(clock, 1)
    assert game.seats.values_list("misses", "presence").first() == (1, "present")
    assert "You missed a turn" in text_of(browser_of(game.host).get(game.get_absolute_url()))


@pytest.mark.parametrize(
    "how", ["leave", "give_to_bot", "link", pytest.param("delete", marks=pytest.mark.stack)]
)
def test_a_former_occupant_sees_and_hears_nothing_more_and_the_game_goes_on(smtp, how):
    game = heading_for("roll")
    seat = play_to(game, "roll")[-1].seat
    old = seat.user
    address = address_of(seat.user)
    client = browser_of(old)
    notebook.write_notes(game, old, "my own thoughts")
    plan_next(game, old)
    if how == "link":
        manage(game, game.host, "offer", seat=seat.number)
        link = f"/seat/{seat_key(game, seat.number)}/"
        newcomer = Client()
        assert link in browser_of(game.host).get(f"/g/{game.code}/manage/").text
        assert move_form(newcomer.post(link, {"name": "Ny"}, follow=True).text)
        assert Client().post(link, {"name": "Later"}).status_code == 404
    elif how == "delete":
        client.post("/me/delete/")
    else:
        manage(game, old if how == "leave" else game.host, how, seat=seat.number)
    assert client.get(game.get_absolute_url()).status_code in (302, 404)
    assert not Plan.objects.exists()
    assert not Notebook.objects.exists()
    deliver()
    assert play_a_trick_and_skip_to_the_end(game).is_finished
    deliver()
    told = [mail.subject.split(" · ")[0] for mail in smtp.to(address)]
    assert told == (["You no longer have a seat"] if how in ("give_to_bot", "link") else [])
    assert audit(game, rebuild=False).faults == []
    story = text_of(browser_of(fresh(game).host).get(f"/g/{game.code}/story/"))
    assert how != "delete" or seat.name not in story


@pytest.mark.stack
def test_nobody_gets_to_see_two_hands():
    game = start()
    leaver = person_at(game, 1)
    manage(game, leaver, "leave")
    manage(game, game.host, "offer", seat=2)
    link = f"/seat/{seat_key(game, 2)}/"
    assert "can't take another" in text_of(browser_of(leaver).post(link))
    assert "only one seat" in text_of(browser_of(game.host).post(link))


@pytest.mark.stack
def test_the_hosts_role_passes_on():
    game = start()
    manage(game, game.host, "leave")
    assert fresh(game).host == person_at(game, 1)
    assert "Ola is the host now" in text_of(browser_of(fresh(game).host).get(f"/g/{game.code}/"))


@pytest.mark.parametrize("do", ["pause", "extend", "give_to_bot", "offer", "allow_spectators"])
def test_only_the_host_has_the_hosts_powers(do):
    game = start()
    assert manage(game, person_at(game, 1), do, seat=2).status_code == 403
    assert manage(game, game.host, do, seat=2, awaited=clock_key(awaited(game))).status_code == 302


@pytest.mark.stack
@pytest.mark.parametrize("comes_back", [False, True])
def test_a_game_with_nobody_left_warns_and_then_closes(clock, smtp, comes_back):
    game = start(2, Table("SH", 1, 1))
    while not fresh(game).closes_at:
        let_days_pass(clock, 1)
    assert sum("will close" in mail.subject for mail in smtp.mails) == 2
    made = fresh(game).move_count
    let_days_pass(clock, 2)
    assert fresh(game).move_count == made
    if comes_back:
        browser_of(person_at(game, 0)).post(f"/g/{game.code}/here/")
    let_days_pass(clock, 1)
    assert fresh(game).status == ("running" if comes_back else "cancelled")


@pytest.mark.stack
@pytest.mark.parametrize("somebody_joins", [False, True])
def test_an_idle_lobby_warns_its_host_and_then_closes(clock, smtp, somebody_joins):
    game = open_lobby()
    let_days_pass(clock, 9)
    (warning,) = smtp.mails
    assert "closes Thu 21 Jan, 12:00 UTC" in warning.text
    if somebody_joins:
        browser_of(guest()).post(f"/join/{invite_key(game)}/")
    let_days_pass(clock, 1)
    assert fresh(game).status == ("lobby" if somebody_joins else "cancelled")


@pytest.mark.stack
def test_old_deliveries_sign_ins_and_abandoned_practice_games_are_cleared(clock):
    Client().post("/practice/")
    kept = finished(1)
    let_days_pass(clock, 35)
    clock.shift(400 * DAY)
    tidy.tidy()
    assert list(Game.objects.all()) == [kept]
    assert list(User.objects.all()) == [kept.host]
    assert not Delivery.objects.exists()
    assert not Session.objects.exists()


def test_a_tidied_guest_leaves_no_name_in_the_game_that_they_left(clock):
    leaver = guest("Forsvunnet")
    leaver.destinations.all().delete()
    game = start([guest("Kari"), leaver])
    manage(game, leaver, "leave")
    leaver.memberships.update(status=Member.Status.OUTSIDE)
    assert game.announcements.filter(former_name="Forsvunnet").exists()
    clock.shift(400 * DAY)
    tidy.tidy()
    assert not User.objects.filter(pk=leaver.pk).exists()
    assert not game.announcements.filter(former_name="Forsvunnet").exists()


def test_the_webhook_of_a_past_game_is_forgotten_but_not_one_in_use(clock):
    past, of_a_group, running = finished(1), finished(1), start()
    for game in (past, of_a_group, running):
        hook = Destination.objects.create(channel="discord", address=f"https://hook/{game.code}")
        Game.objects.filter(pk=game.pk).update(chat_hook=hook)
    Group.objects.filter(games=of_a_group).update(chat_hook=fresh(of_a_group).chat_hook)
    clock.shift(400 * DAY)
    tidy.tidy()
    assert set(Game.objects.exclude(chat_hook=None)) == {of_a_group, running}
    assert Destination.objects.filter(channel="discord").count() == 2


@pytest.mark.stack
def test_a_player_can_take_over_from_a_host_who_paused_and_vanished(clock):
    game = start()
    manage(game, game.host, "pause")
    player = person_at(game, 3)
    let_days_pass(clock, 7)
    assert manage(game, player, "claim_host").status_code == 409
    clock.shift(1)
    manage(game, player, "claim_host")
    manage(game, player, "resume")
    assert awaited(game).deadline


@pytest.mark.parametrize("do", ["leave", "cancel", "give_to_bot"])
def test_what_cannot_be_undone_asks_first_without_javascript_too(do):
    game = start()
    client = browser_of(game.host)
    path = f"/g/{game.code}/manage/"
    question = forms_of(client.post(path, {"do": do, "seat": 2}, follow=True).text)[0]
    assert fresh(game).version == game.version
    client.post(path, question.hidden)
    assert fresh(game).version > game.version
