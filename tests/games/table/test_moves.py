import json

import pytest

from games.models import Move
from games.rules.cards import CARDS
from games.rules.referee import judge
from games.rules.table import Table
from games.services.audit import audit
from tests.support.pages import move_form, text_of
from tests.support.positions import asked_to, finished, mid_war
from tests.support.tables import (
    answer,
    awaited,
    browser_of,
    finish,
    form_for,
    fresh,
    guest,
    open_lobby,
    person_at,
    play_to,
    play_until,
    prompts,
    start,
    view_for,
)

HTMX = {"HX-Request": "true"}


def send(game, user, form, **options):
    return browser_of(user).post(f"/g/{game.code}/move/", form, **options)


@pytest.mark.parametrize("action", ["play", "roll", "remove", "add", "crown"])
def test_the_awaited_seat_is_offered_exactly_its_legal_moves(action):
    game = asked_to(action)
    prompt = awaited(game)
    form = move_form(browser_of(prompt.seat.user).get(game.get_absolute_url()).text)
    options = view_for(game, prompt.seat.number).decision.options
    assert set(form.controls) == {(action, str(option)) for option in options or [1]}
    made = fresh(game).move_count
    assert send(game, prompt.seat.user, form.hidden | dict(form.controls[:1])).status_code == 302
    assert game.moves.get(index=made).action == action


def test_a_seat_that_is_not_awaited_is_offered_no_move():
    game = start()
    other = person_at(game, (awaited(game).seat.number + 1) % 8)
    assert move_form(browser_of(other).get(game.get_absolute_url()).text) is None


@pytest.mark.stack
@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"play": "1X"}, "don't hold that card"),
        ({"play": "\x00" * 500}, "don't hold that card"),
        ({"play": []}, "Choose one move"),
        ({"play": ["2S", "3S"]}, "Choose one move"),
        ({"play": [], "crown": "1"}, "not what you are asked"),
        ({"play": [], "roll": "1"}, "not what you are asked"),
        ({"prompt": "1-" + "9" * 5000}, "not for your turn"),
        ({"prompt": []}, "not for your turn"),
    ],
)
def test_a_bad_move_gets_the_reason_and_the_table(change, reason, headers):
    game = start()
    prompt = awaited(game)
    page = send(game, prompt.seat.user, form_for(game, prompt) | change, headers=headers)
    assert page.status_code in (400, 409)
    assert reason in text_of(page)
    assert move_form(page.text)
    assert fresh(game).version == game.version


def test_a_card_from_another_hand_is_refused():
    game = start()
    prompt = awaited(game)
    card = min(set(CARDS.values()) - set(view_for(game, prompt.seat.number).hand))
    page = send(game, prompt.seat.user, {"prompt": prompt.key, "play": str(card)})
    assert "don't hold that card" in text_of(page)
    assert not game.moves.exists()


@pytest.mark.stack
@pytest.mark.parametrize("value", ["-1", "99", "x", "1.5", "²", ""])
def test_a_seat_that_cannot_be_chosen_is_refused(value):
    game = asked_to("crown")
    prompt = awaited(game)
    page = send(game, prompt.seat.user, {"prompt": prompt.key, "crown": value})
    assert "can't choose that seat" in text_of(page)


def test_another_seats_form_does_nothing():
    game = start()
    prompt = awaited(game)
    other = person_at(game, (prompt.seat.number + 1) % 8)
    assert "not your turn" in text_of(send(game, other, form_for(game, prompt)))
    assert send(game, guest("Stranger"), form_for(game, prompt)).status_code == 404
    assert not game.moves.exists()


@pytest.mark.stack
def test_a_form_counts_once_even_when_its_seat_is_awaited_again():
    game = mid_war()
    prompt = awaited(game)
    form = form_for(game, prompt)
    send(game, prompt.seat.user, form)
    assert play_until(game, lambda now: (now[0].seat, now[0].action) == (prompt.seat, "roll"))
    made = game.moves.count()
    assert "made already" in text_of(send(game, prompt.seat.user, form))
    assert game.moves.count() == made


@pytest.mark.stack
def test_rolls_from_equally_old_pages_all_count_and_the_server_picks_the_faces():
    game = mid_war()
    rollers = prompts(game)
    made = fresh(game).move_count
    for prompt in reversed(rollers):
        send(game, prompt.seat.user, {"prompt": prompt.key, "roll": "9"})
    rolls = game.moves.filter(index__gte=made, action="roll")
    assert {move.seat for move in rolls} == {prompt.seat.number for prompt in rollers}
    assert all(1 <= move.value[-1] <= 6 for move in rolls)


def test_a_card_is_read_in_any_letter_case():
    game = start()
    prompt = awaited(game)
    form = form_for(game, prompt)
    send(game, prompt.seat.user, form | {"play": f" {form['play'].lower()} "})
    assert game.moves.get().value == form["play"]


def test_only_options_are_made_at_once_and_rolls_never():
    game = finish(start())
    assert set(game.moves.filter(trick=11, action="play").values_list("by")) == {("forced",)}
    assert set(game.moves.filter(action="roll").values_list("by")) == {("player",)}


def test_a_stored_move_cannot_be_changed():
    answer(start())
    with pytest.raises(TypeError):
        Move.objects.get().save()


def test_there_is_no_move_before_the_start_or_after_the_end():
    waiting = open_lobby()
    over = finished(1)
    assert "not started" in text_of(send(waiting, waiting.host, {"roll": 1}))
    assert "game is over" in text_of(send(over, over.host, {"roll": 1}))


@pytest.mark.stack
@pytest.mark.parametrize(
    "table",
    [
        Table("SH", 1, 1),
        Table("SHD", 3, 2, False, "rotate", "pass", "at_once"),
        Table("SHDC", 8, 4),
    ],
    ids=lambda table: f"{table.seats} seats",
)
def test_a_game_ends_with_the_teams_shown_and_a_record_that_the_referee_accepts(table):
    game = finish(start(2, table))
    client = browser_of(game.host)
    page = client.get(game.get_absolute_url())
    assert page.text.count('class="hunch team"') == table.seats
    assert f'<a download href="/g/{game.code}/record.json"' in page.text
    record = client.get(f"/g/{game.code}/record.json").content
    assert judge(record)["winner"] == game.winner
    assert json.loads(record)["names"][:2] == ["Kari", "Ola"]
    assert f"Trick {table.tricks}" in text_of(client.get(f"/g/{game.code}/story/"))
    assert audit(game, rebuild=False).faults == []


def test_the_log_tells_a_war_in_plain_words():
    game = asked_to("remove")
    prompt = awaited(game)
    target = next(n for n in view_for(game, None).war.seats if n != prompt.seat.number)
    form = {"prompt": prompt.key, "remove": target}
    page = text_of(send(game, prompt.seat.user, form, headers=HTMX))
    assert f"{prompt.seat} rolled 2 and removed {person_at(game, target)}. §2" in page


@pytest.mark.stack
def test_a_poll_costs_one_query_until_something_happens(django_assert_num_queries):
    game = start()
    client = browser_of(game.host)
    poll = f"/g/{game.code}/poll/?v={game.version}"
    with django_assert_num_queries(1):
        assert client.get(poll, headers=HTMX).status_code == 204
    answer(game)
    assert "played the" in client.get(poll, headers=HTMX).text
    assert "/login/" in browser_of(None).get(poll, headers=HTMX)["HX-Redirect"]


@pytest.mark.stack
def test_my_games_lists_those_waiting_for_me_first():
    me = guest()
    finished([me], title="Over")
    play_to(start([me], title="Waiting"), "play")
    open_lobby(me, title="Filling")
    page = text_of(browser_of(me).get("/games/?page=nonsense"))
    assert page.index("Waiting for you Waiting") < page.index("Filling") < page.index("Over")


def test_a_hostile_name_stays_text():
    name = '<img src=x onerror="a()">'
    game = start([guest(name), guest("Ola")], title="</title><b>")
    page = browser_of(game.host).get(game.get_absolute_url()).text
    assert "<img src=x" not in page
    assert "</title><b>" not in page
    assert "&lt;img src=x" in page


@pytest.mark.stack
def test_a_seat_number_with_junk_after_it_is_no_move():
    game = asked_to("crown")
    prompt = awaited(game)
    form = form_for(game, prompt)
    form["crown"] = form["crown"].zfill(10) + "junk"
    assert browser_of(prompt.seat.user).post(f"/g/{game.code}/move/", form).status_code == 400
    assert awaited(game).key == prompt.key
