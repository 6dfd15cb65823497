"""What a player is told on coming back, and where the next recap begins."""

import re

from games.models import Move
from games.services.table import presence
from tests.support.pages import text_of
from tests.support.positions import asked_to
from tests.support.tables import (
    answer,
    awaited,
    browser_of,
    choose_asking,
    form_for,
    fresh,
    person_at,
    play_until,
    start,
    view_for,
)

HTMX = {"HX-Request": "true"}


def read(game, number=0):
    return text_of(browser_of(person_at(game, number)).get(game.get_absolute_url()))


def report_seen(game, moves, number=0, **options):
    client = browser_of(person_at(game, number))
    return client.post(f"/g/{game.code}/seen/", {"moves": moves}, **options)


def test_it_leads_with_what_was_done_for_me_and_how_the_score_moved():
    game = start()
    number = (awaited(game).seat.number + 2) % 8
    me = person_at(game, number)
    choose_asking(game, me)
    thrown = game.moves.filter(seat=number, by=Move.By.PLAN, action="play")
    play_until(game, lambda _: thrown.exists() and game.moves.filter(trick=1).exists())
    page = read(game, number)
    done = r"Done for you: \w+ of .*?\."
    assert re.search(rf"Since you were here: \d+ moves {done} Points: \+1 ", page)


def test_a_stand_ins_many_moves_are_summed_up():
    game = start()
    presence.choose_autopilot(game, game.host)
    play_until(game, lambda _: len(view_for(game, 0).tricks) == 6)
    assert re.search(r"By your stand-in: [^,]+, [^,]+, [^,]+, \d more cards.* rolls?", read(game))
    assert "By your stand-in" not in read(game, 1)


def test_it_stays_through_reloads_until_it_is_dismissed():
    game = start()
    answer(game)
    answer(game)
    for _look in range(2):
        assert "Since you were here: 2 moves" in read(game, 5)
    assert report_seen(game, 2, 5).url == game.get_absolute_url()
    assert "Since you were here" not in read(game, 5)


def test_frames_that_were_sent_do_not_count_as_seen():
    game = start()
    answer(game)
    browser_of(person_at(game, 5)).get(f"/g/{game.code}/poll/?since=0", headers=HTMX)
    assert "Since you were here: 1 move" in read(game, 5)


def test_the_bookmark_never_goes_back_or_past_the_last_move():
    game = asked_to("roll")
    for reported, kept in [(3, 3), (2, 3), (9999, game.move_count)]:
        assert report_seen(game, reported, headers=HTMX).status_code == 204
        assert game.seats.get(number=0).seen_moves == kept


def test_after_my_move_it_begins_with_what_followed():
    game = start(1)
    play_until(game, lambda _: True)
    mine = fresh(game).move_count
    browser_of(game.host).post(f"/g/{game.code}/move/", form_for(game, awaited(game)))
    play_until(game, lambda _: True)
    assert f"Since you were here: {fresh(game).move_count - mine - 1} move" in read(game)


def test_coming_back_plays_from_the_latest_trick_and_offers_all():
    game = asked_to("play", after_tricks=3)
    report_seen(game, 1)
    latest_trick = game.moves.filter(trick=2).first().index
    client = browser_of(game.host)
    page = client.get(game.get_absolute_url()).text
    assert f'data-rewind-to="{latest_trick}"' in page
    assert "replay/?at=1&amp;auto=1" in page
    woken = client.get(f"/g/{game.code}/poll/?since=1&away_since=1", headers=HTMX).text
    assert re.search(rf'id="reel"\s+data-since="{latest_trick}"\s+data-rewinds', woken)
    assert f"Since you were here: {game.move_count - 1} moves" in " ".join(woken.split())
