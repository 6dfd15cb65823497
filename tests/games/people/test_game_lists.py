"""The rows of My games and the history, and the search for a title."""

import html
import re

import pytest

from games.models import Game
from games.presenters.people.my_games import GAMES_A_PAGE, LATEST_GAMES, my_games_page
from games.presenters.story.headline import headline
from games.rules.table import Table
from games.selectors.state import seats_of
from games.services.people import account
from games.services.story.importing import import_record
from games.services.table import ending, prompts, seats
from tests.games.people.test_history import DUEL, PAIRS, copy_game
from tests.support.friends import deal_to, friends_playing, play_out
from tests.support.pages import text_of
from tests.support.positions import asked_to, finished, won_in_a_final_war
from tests.support.tables import (
    awaited,
    browser_of,
    fresh,
    guest,
    open_lobby,
    person_at,
    start,
    view_for,
)


def page_for(user):
    return my_games_page(user, None)


def partner_of(game, number):
    return game.seats.get(number=view_for(game, number).partners[0])


def titles_found(user, **filters):
    page = browser_of(user).get("/history/", filters).text
    return sorted(map(html.unescape, re.findall(r"<b><bdi>(.*?)</bdi>", page)))


@pytest.mark.parametrize("path", ["/games/", "/history/"])
def test_a_finished_games_row_has_its_headline_number_partner_and_score(path):
    group, first, friends = friends_playing(4, PAIRS)
    play_out(first)
    game = play_out(deal_to(group, friends))
    for seat in game.seats.all():
        view = view_for(game, seat.number)
        outcome = "won" if view.suit == game.winner else "lost"
        page = text_of(browser_of(seat.user).get(path))
        assert f"{headline(game, seats_of(game))} Game 2 ·" in page
        assert f"You {outcome} with {partner_of(game, seat.number).name}" in page
        assert f"{view.scores[view.suit]} (my suit)" in page


def test_the_winners_of_a_final_war_come_first_in_a_level_score():
    game = won_in_a_final_war(2, DUEL)
    (row,) = page_for(game.seats.get(hand__team=game.winner).user).past
    winners, others = row.score
    assert (winners.suit, winners.total, winners.is_mine) == (game.winner, others.total, True)
    assert row.outcome == "You won"


def test_a_running_games_row_has_the_trick_the_score_and_who_is_awaited_but_no_secret():
    game = asked_to("play", 4, PAIRS, after_tricks=3)
    view = view_for(game, None)
    asked = awaited(game).seat
    trick = f"Game 1 · Trick {len(view.tricks) + 1}/{PAIRS.tricks}"
    score = " ".join(map(str, view.scores.values()))
    rows = set()
    for seat in game.seats.exclude(pk=asked.pk):
        page = text_of(browser_of(seat.user).get("/games/"))
        assert f"Waiting for {asked.name} {trick} {score} My groups" in page
        rows.add(page_for(seat.user).running[0])
    assert len(rows) == 1
    assert re.search(
        f"Your turn .* {trick} {score}", text_of(browser_of(asked.user).get("/games/"))
    )


def test_a_paused_game_awaits_nobody_and_a_lobby_counts_its_free_seats():
    game = start(2, DUEL)
    prompts.set_paused(game, game.host, paused=True)
    idle = person_at(game, 1 - awaited(game).seat.number)
    open_lobby(idle, PAIRS)
    rows = {row.summary: row.facts for row in page_for(idle).running}
    assert rows == {
        "Paused": f"Game 1 · Trick 1/{DUEL.tricks}",
        "Filling up": "Game 1 · 3 seats are free",
    }


def test_a_roll_call_awaits_those_who_have_not_answered():
    game = start(4, PAIRS)
    asked = awaited(game).seat
    absent, present, _other = game.seats.exclude(pk=asked.pk)
    Game.objects.update(phase="roll_call")
    game.seats.filter(pk=absent.pk).update(presence="called")
    assert page_for(present.user).running[0].summary == f"Waiting for {absent.name}"


def test_a_large_team_is_named_by_its_first_two():
    game = finished(1, Table("SH", 16, 8))
    (row,) = page_for(game.host).past
    assert re.fullmatch(r"You \w+ with [^,]+, [^,]+ and 13 others", row.outcome)


def test_a_cancelled_game_has_its_score_and_my_partner_but_no_result():
    game = asked_to("play", 4, PAIRS, after_tricks=2)
    ending.cancel(game, game.host)
    ending.cancel(open_lobby(game.host), game.host)
    (row,) = page_for(game.host).past
    assert (row.summary, row.outcome) == ("Cancelled", f"With {partner_of(game, 0).name}")
    assert sum(team.total for team in row.score) == len(view_for(game, None).tricks)


def test_a_deleted_partner_has_no_name_in_the_row():
    game = finished(4, PAIRS)
    me, partner = game.seats.filter(hand__team=game.winner)
    account.delete_account(partner.user)
    page = text_of(browser_of(me.user).get("/history/"))
    assert f"You won with Former player {partner.number + 1}" in page
    assert partner.name not in page


def test_a_game_that_i_left_is_listed_with_the_result_that_i_am_credited():
    game = start(4, PAIRS)
    leaver = person_at(game, 1)
    seats.leave(game, leaver)
    game = play_out(game)
    (row,) = page_for(leaver).past
    assert row.summary == headline(game, seats_of(game))
    assert row.was_won == game.seats.get(number=1).result.won
    assert sorted(team.is_mine for team in row.score) == [False, True]


def test_an_imported_game_has_a_row_with_no_number():
    played = finished(2, DUEL)
    game = import_record(browser_of(played.host).get(f"/g/{played.code}/record.json").content)
    me = guest("Ny")
    game.seats.filter(number=0).update(user=me)
    page = text_of(browser_of(me).get("/history/"))
    assert headline(fresh(game), seats_of(game)) in page
    assert "Game 0" not in page


@pytest.mark.stack
def test_a_title_is_found_by_its_words_in_any_case_and_signs_are_plain_text():
    game = finished(2, DUEL)
    titles = ["Blåbær på ØYA", "ÆRLIG øl", "100% [a-z]", "a_b (c) \\d.*", "Straße 🎲"]
    copy_game(game, len(titles) - 1)
    for pk, title in zip(Game.objects.values_list("pk", flat=True), titles, strict=True):
        Game.objects.filter(pk=pk).update(title=title)
    searches = {
        "BLÅBÆR": [0],
        "  øya \t bla\u030a ": [0],
        "ærlig ØL": [1],
        "ø": [0, 1],
        "%": [2],
        "[A-Z]": [2],
        "_": [3],
        "(C) \\D.*": [3],
        "STRAßE 🎲": [4],
        "^": [],
        "blabar": [],
        " ": range(5),
    }
    for words, found in searches.items():
        assert titles_found(game.host, title=words) == sorted(titles[n] for n in found), words


def test_a_search_keeps_the_other_filters_and_its_pages():
    me = guest()
    copy_game(finished([me], DUEL, title="Påske"), GAMES_A_PAGE)
    finished([me], PAIRS, title="Påske for fire")
    finished([me], DUEL, title="Jul")
    assert titles_found(me, title="påske", size=4) == ["Påske for fire"]
    assert titles_found(me, title="påske", size=2, page=2) == ["Påske"]
    assert "?title=ske&amp;page=2" in browser_of(me).get("/history/?title=ske").text
    assert len(page_for(me).past) == LATEST_GAMES


def test_a_search_that_is_too_long_is_told_the_limit():
    client = browser_of(guest())
    assert "at most 60 characters." in text_of(client.get("/history/"))
    assert "(it has 61)" in text_of(client.get("/history/", {"title": "ø" * 61}))
