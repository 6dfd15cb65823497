"""Marking suspects, being asked for final guesses, and the unmasking."""

import re
from dataclasses import replace
from itertools import starmap

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots.plans import Intent, PlannedCard
from games.models import Game, Notebook
from games.presenters.story.headline import headline
from games.presenters.table.final_guesses import LastCall, last_call
from games.rules.cards import read_cards
from games.rules.engine import waiting
from games.rules.table import Table
from games.selectors.notebook import strangers_to
from games.selectors.state import seats_of
from games.services import links
from games.services.people import account
from games.services.table import notebook
from tests.support.friends import play_out
from tests.support.guesses import fool_one_more, guess_at, teams_of
from tests.support.links import screen_key
from tests.support.pages import text_of
from tests.support.positions import asked_to, skip_to_the_end, skip_until
from tests.support.tables import (
    answer,
    awaited,
    browser_of,
    choose_asking,
    fresh,
    person_at,
    start,
    view_for,
)

HTMX = {"HX-Request": "true"}
ASKED = "Make your final guesses"


def get(game, number, path="", **options):
    return browser_of(person_at(game, number)).get(f"/g/{game.code}/{path}", **options)


def post(game, number, path, data, **options):
    return browser_of(person_at(game, number)).post(f"/g/{game.code}/{path}", data, **options)


def stranger_to(game, number):
    return min(strangers_to(view_for(game, number)))


def test_each_strangers_seat_leads_to_the_evidence_and_one_tap_marks_it():
    game = asked_to("play", after_tricks=2)
    seat = stranger_to(game, 0)
    suit = teams_of(game)[seat]
    table = get(game, 0).text
    assert table.count("suspect/?seat=") == 6
    assert f"suspect/?seat={view_for(game, 0).partners[0]}" not in table
    assert re.search(r"in tricks? \d", text_of(get(game, 0, f"suspect/?seat={seat}")))
    assert post(game, 0, "suspect/", {"seat": seat, "suit": suit}).url == f"/g/{game.code}/"
    assert Notebook.objects.get().guesses == {str(seat): suit}
    assert get(game, 0).text.count(">No guess<") == 5
    assert post(game, 0, "suspect/", {"seat": seat, "suit": ""}, headers=HTMX).status_code == 204
    assert Notebook.objects.get().guesses == {}


def test_a_mark_leaves_no_trace_for_anybody_else_and_costs_no_query():
    game = asked_to("play")

    def look(number):
        client = browser_of(person_at(game, number))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/g/{game.code}/")
        assert not any(query["sql"].startswith('SELECT "games_notebook"') for query in queries)
        return page.text.count(">No guess<"), page["Table-Version"]

    before = look(1)
    guess_at(game, 0, right=3)
    assert look(1) == before
    assert look(0) == (3, before[1])


def test_a_guess_that_cannot_be_is_refused():
    game = start()
    view = view_for(game, 0)
    seat = stranger_to(game, 0)
    rival = teams_of(game)[seat]
    bad = [(0, rival), (view.partners[0], rival), (99, rival), ("", rival)]
    for number, suit in [*bad, (seat, view.suit), (seat, "X"), (seat, "SH")]:
        assert post(game, 0, "suspect/", {"seat": number, "suit": suit}).status_code == 400
    assert not Notebook.objects.exists()


def test_guesses_close_before_the_teams_are_shown():
    game = skip_to_the_end(start())
    seat = stranger_to(game, 0)
    late = post(game, 0, "suspect/", {"seat": seat, "suit": teams_of(game)[seat]})
    assert late.status_code == 409
    assert 'name="suit"' not in get(game, 0, f"suspect/?seat={seat}").text
    assert "suspect/?seat=" not in get(game, 0).text


def test_two_teams_leave_nothing_to_guess():
    game = start(table=Table("SH", 2, 1))
    skip_until(game, lambda state: len(state.hands[0]) == 2)
    page = get(game, 0).text
    assert "suspect/?seat=" not in page
    assert ASKED not in page
    assert 'name="guess-' not in get(game, 0, "notebook/").text


@pytest.mark.parametrize(
    ("hand", "planned", "has_marked_all", "expected"),
    [
        ("2S 3S 4S", "", False, None),
        ("2S 2S 3S 3S", "", False, None),
        ("2S 3S", "", False, LastCall.LAST_CARDS),
        ("2S 3S", "", True, LastCall.LAST_CARDS),
        ("2S 2S 3S", "", False, LastCall.LAST_CARDS),
        ("2S 2S", "", False, LastCall.LAST_CARDS),
        ("2S", "", True, None),
        ("2S 3S 4S", "2S", False, None),
        ("2S 3S 4S", "2S 3S", False, LastCall.PLANNED_OUT),
        ("2S 3S 4S 4S", "2S 3S", False, LastCall.PLANNED_OUT),
        ("2S 3S 4S", "2S 3S 4S", True, None),
    ],
)
def test_when_final_guesses_are_asked_for(hand, planned, has_marked_all, expected):
    view = replace(view_for(start(), 0), hand=read_cards(hand))
    marked = strangers_to(view) if has_marked_all else ()
    intent = Intent(tuple(starmap(PlannedCard, enumerate(read_cards(planned)))))
    assert last_call(view, intent, marked) == expected


@pytest.mark.parametrize("table", [Table(), Table("SHD", 3, 2)], ids=["even", "uneven"])
def test_i_am_asked_with_my_last_choice_of_card_and_need_not_answer(table):
    def is_last_choice(state):
        (seat, action, _options), *_others = waiting(state)
        return action == "play" and len(state.hands[seat]) == len(set(state.hands[seat])) == 2

    game = start(table=table)
    assert ASKED not in get(game, 0).text
    game = skip_until(game, is_last_choice)
    assert ASKED in get(game, awaited(game).seat.number).text
    answer(game)
    assert fresh(game).move_count > game.move_count


def test_whoever_may_not_be_called_again_is_asked_half_way():
    game = skip_until(start(), lambda state: len(state.tricks) == 6)
    seat = game.seats.exclude(pk=awaited(game).seat_id).first()
    assert ASKED not in get(game, seat.number).text
    choose_asking(game, seat.user)
    assert ASKED in get(game, seat.number).text


def guessed_game():
    """The host is right about one seat, and wrong about the next, as one other is."""
    game = start()
    seen, hidden = guess_at(game, 0, right=1, wrong=1)
    fool_one_more(game, hidden)
    names = [seat.name for seat in game.seats.all()]
    return game, [f"{names[0]} saw through {names[seen]}.", f"{names[hidden]} fooled everybody."]


def test_the_unmasking_tells_everybody_and_no_earlier_frame_does(client):
    game, lines = guessed_game()
    links.allow_screen(game, game.host)
    assert "saw through" not in get(game, 1).text
    game = skip_to_the_end(game)
    screen = client.get(f"/g/{game.code}/?key={screen_key(game)}")
    paths = ("", "story/", f"replay/?at={game.move_count}")
    for page in (screen, *(get(game, 1, path) for path in paths)):
        assert all(line in text_of(page) for line in lines)
    assert "saw through" not in get(game, 1, "replay/?at=20").text


def test_a_game_that_promised_private_guesses_keeps_them_so():
    game, _lines = guessed_game()
    assert "everybody sees how you did" in get(game, 0, "notebook/").text
    Game.objects.update(shows_guesses=False)
    assert "Only you see your guesses." in get(game, 0, "notebook/").text
    skip_to_the_end(game)
    for path in ("", "story/"):
        assert "saw through" not in get(game, 1, path).text
    assert "You guessed 1 of 2 right." in text_of(get(game, 0))


def test_notes_stay_private_and_guesses_go_with_a_deleted_account():
    game, (saw_through, _fooled) = guessed_game()
    notebook.write_notes(game, game.host, "Ola bløffer")
    skip_to_the_end(game)
    assert "Ola bløffer" not in get(game, 1).text
    account.delete_account(game.host)
    assert saw_through.partition(" ")[2] not in text_of(get(game, 1))


def test_nobody_is_said_to_have_fooled_everybody_once_a_right_guess_may_be_gone():
    game = start()
    (hidden,) = guess_at(game, 0, wrong=1)
    fooled = (0, fool_one_more(game, hidden))
    teams = teams_of(game)
    sharp = next(n for n, team in enumerate(teams) if team != teams[hidden] and n not in fooled)
    notebook.guess(game, person_at(game, sharp), {hidden: teams[hidden]})
    skip_to_the_end(game)
    account.delete_account(person_at(game, sharp))
    assert "fooled everybody." not in get(game, 0, "story/").text


def test_a_latecomer_is_not_said_to_have_fooled_everybody():
    game, lines = guessed_game()
    game.seats.exclude(number=0).update(since_move=5)
    skip_to_the_end(game)
    story = text_of(get(game, 0, "story/"))
    assert [line in story for line in lines] == [True, False]


def test_private_guesses_count_only_on_ones_own_page():
    game, _lines = guessed_game()
    Game.objects.update(shows_guesses=False)
    play_out(game)
    path = f"/players/{game.host.code}/"
    pages = [browser_of(person_at(game, number)).get(path).text for number in (0, 1)]
    assert ["Teams guessed right" in page for page in pages] == [True, False]


def test_the_end_carries_the_headline_for_winners_and_losers():
    game = skip_to_the_end(start())
    line = headline(game, seats_of(game))
    for number, team in enumerate(teams_of(game)):
        page = text_of(get(game, number))
        assert line in page
        assert ("You won" in page) == (team == game.winner)
