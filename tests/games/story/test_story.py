"""A finished game's story, its picture and its notices."""

import re

import pytest
from django.utils.html import escape

from games.models import Game, Notebook, Result
from games.notices import news, webhook_posts
from games.presenters.story.headline import headline
from games.rules.table import Table
from games.selectors.state import seats_of, state_of
from games.services import links
from games.services.audit import audit
from games.services.changes import changing
from games.services.people import account
from games.services.story import results
from games.services.story.importing import import_record
from games.services.table import chat, ending
from games.story.plot import PlotKind, plot_of
from tests.support.links import share_key, spectator_key
from tests.support.pages import text_of
from tests.support.positions import finished, position, skip_to_the_end, won_in_a_final_war
from tests.support.sharing import share_texts_in
from tests.support.tables import browser_of, fresh, guest, start

FOUR = Table("SHDC", 1, 1)


def read(game, path="story/", user=None):
    return browser_of(user or game.host).get(f"/g/{game.code}/{path}")


def test_the_headline_is_everywhere_and_costs_no_query(django_assert_num_queries):
    game = finished(2, FOUR)
    links.share(game, game.host, shared=True)
    game = fresh(game)
    seats = seats_of(game)
    with django_assert_num_queries(0):
        line = headline(game, seats)
    assert f"<h1>{escape(line)}</h1>" in read(game).text
    assert line in share_texts_in(read(game))[0]
    assert news.finished(seats[0]).lines[0] == f"{line}."
    assert webhook_posts.finished(game, None, None)[0] == f"{line}."


def test_a_running_or_cancelled_game_has_no_headline_story_picture_or_highlights():
    game = start(2, FOUR)
    for _state in ("running", "cancelled"):
        assert headline(fresh(game), seats_of(game)) == ""
        assert read(game, "story/").url == f"/g/{game.code}/"
        assert read(game, "result.png").status_code == 404
        if fresh(game).is_running:
            ending.cancel(game, game.host)


def test_players_see_the_picture_without_sharing_the_game():
    game = finished(2, FOUR)
    assert read(game, "result.png")["Content-Type"] == "image/png"
    assert read(game, "result.png", guest("Stranger")).status_code == 404
    assert share_key(game) == ""


def test_a_highlight_opens_its_moment_and_a_shared_link_carries_its_key_along(client):
    game = won_in_a_final_war(2, FOUR)
    links.share(game, game.host, shared=True)
    key = share_key(game)
    story = client.get(f"/g/{game.code}/story/?key={key}").text
    listed = story.split('class="highlights"')[1].split("</ol>")[0]
    moment = re.findall(r'<a href="([^"]+)"', listed)[-1].replace("&amp;", "&")
    assert "The game goes to" in text_of(client.get(moment))
    assert "My review" not in story


def test_the_last_trick_stays_on_the_felt_when_the_story_leads_to_it():
    game = position(lambda s: s.winner and plot_of(s).kind is PlotKind.LAST_WAR, 2, FOUR)
    still = read(game, read(game).context["page"].tricks[-1].path.split("/", 3)[3]).text
    assert "A point for" in still
    assert f'data-move="{game.move_count}"' in still


def test_a_game_without_highlights_offers_none(monkeypatch):
    monkeypatch.setattr("games.presenters.story.highlights.highlights_of", lambda state, log: [])
    game = finished(2, FOUR)
    assert 'class="highlights"' not in read(game).text


def test_a_finished_table_keeps_what_was_said_also_in_practice(write_guard):
    game = start(1, FOUR)
    chat.say(game, game.host, "Hei på deg")
    assert "Hei på deg" in read(skip_to_the_end(game), "").text
    Game.objects.update(kind=Game.Kind.PRACTICE)
    write_guard.unpublished.clear()
    assert "Hei på deg" in read(game, "").text


@pytest.mark.parametrize("table", [Table("SH", 1, 4), Table("SHDC", 8, 4)], ids=["long", "32"])
def test_a_long_game_and_a_full_table_have_a_story(table):
    game = finished(1, table)
    story = read(game)
    strip = story.text.partition('class="trick-strip"')[2].partition("</ol>")[0]
    assert strip.count("point=1") == table.tricks
    assert ("Who was with whom" in story.text) == (table.seats == 32)


def test_an_imported_game_has_the_story_of_its_original(client):
    game = won_in_a_final_war(2, FOUR)
    record = read(game, "record.json").content
    told = read(game).context["page"]
    copy = import_record(record)
    key = share_key(copy) or spectator_key(copy)
    page = client.get(f"/g/{copy.code}/story/?key={key}").context["page"]
    assert [one.title for one in page.highlights] == [one.title for one in told.highlights]


def test_a_deleted_player_is_nameless_in_every_highlight():
    everybody = [guest(name) for name in ("Kari", "Solveig", "Torvald", "Ulrikke")]
    game = won_in_a_final_war(everybody, FOUR)
    for person in everybody[1:]:
        account.delete_account(person)
    page = read(game, "story/", everybody[0]).text
    assert "Former player" in page.split('class="highlights"')[1].split("</ol>")[0]
    assert not re.search("Solveig|Torvald|Ulrikke", page)


@pytest.mark.parametrize("shows_guesses", [True, False])
def test_open_guesses_earn_an_award_that_outlasts_its_owner(shows_guesses):
    sleuth = guest("Solveig")
    game = finished([guest(), sleuth], FOUR)
    seats = seats_of(game)
    guesses = {str(seat.number): seat.hand.team for seat in seats if seat.number != 1}
    Notebook.objects.create(seat=seats[1], guesses=guesses)
    with changing(game) as locked:
        locked.shows_guesses = shows_guesses
        results.record(locked, seats, state_of(locked, seats))
    assert ("Detective" in read(game).text) == shows_guesses
    account.delete_account(sleuth)
    assert ("best_guesser" in Result.objects.get(seat=seats[1]).awards) == shows_guesses
    assert audit(game, rebuild=False).faults == []


def test_the_audit_finds_an_award_that_was_not_earned(write_guard):
    game = finished(2, FOUR)
    Result.objects.update(awards=["most_wars"])
    write_guard.unpublished.clear()
    assert audit(game, rebuild=True).faults == ["the results differ"]
    assert audit(game, rebuild=False).faults == []
