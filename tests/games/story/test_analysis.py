"""The worker's analysis of a finished game, and its pages."""

import json
import re
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Analysis, Game
from games.rules.table import Table
from games.selectors.downloads import record_document
from games.selectors.state import seats_of
from games.services import links
from games.services.groups import hand_overs
from games.services.people import account
from games.services.story import analysis
from games.services.story.importing import import_record
from games.services.table import ending
from tests.support.analyses import store_analysis, work_off
from tests.support.links import offer, share_key
from tests.support.pages import text_of
from tests.support.positions import finished, skip_to_the_end, skip_until, won_in_a_final_war
from tests.support.tables import browser_of, fresh, guest, person_at, start

SHORT = Table("SH", 2, 1)
HTMX = {"HX-Request": "true"}


def read(game, path, seat=0, **query):
    return text_of(browser_of(person_at(game, seat)).get(f"/g/{game.code}/{path}/", query))


@pytest.mark.stack
def test_a_game_is_analysed_after_its_end_for_each_person_from_when_they_sat_down():
    game = skip_until(start(2, SHORT), lambda state: len(state.tricks) == 2)
    hand_overs.take_seat(offer(game, game.host, 1), guest("Per"))
    assert not Analysis.objects.exists()
    skip_to_the_end(game)
    assert "Working out the chances" in read(game, "story")
    assert "Working out the chances" in read(game, "review")
    work_off()
    stored = Analysis.objects.get()
    assert (stored.state, stored.steps_done, stored.steps) == ("done", 3, 3)
    assert (len(stored.chances), stored.reviews.keys()) == (SHORT.tricks + 1, {"0", "1"})
    assert min(found["move"] for found in stored.reviews["1"]) >= game.move_count
    assert "Each suit’s chance to win" in read(game, "story")
    assert "You chose" in read(game, "review", show="")


def test_nothing_of_it_exists_for_a_running_or_cancelled_game():
    game = start(2, SHORT)
    browser = browser_of(game.host)
    for _running_and_then_cancelled in range(2):
        for answer in (
            browser.post(f"/g/{game.code}/analysis/"),
            browser.get(f"/g/{game.code}/analysis/", headers=HTMX),
            browser.get(f"/g/{game.code}/review/"),
        ):
            assert answer.headers.get("HX-Redirect", answer.get("Location")) == f"/g/{game.code}/"
        if fresh(game).is_open:
            ending.cancel(game, game.host)
    assert not Analysis.objects.exists()


def test_an_older_game_is_queued_once_on_request_also_by_a_share_link(client):
    game = finished(2, SHORT)
    Analysis.objects.all().delete()
    assert "Analyse this game" in read(game, "story")
    assert "The score after each trick" in read(game, "story")
    links.share(game, game.host, shared=True)
    path = f"/g/{game.code}/analysis/?key={share_key(game)}"
    client.post(path)
    claimed_until = timezone.now() + timedelta(minutes=1)
    Analysis.objects.update(due_at=claimed_until)
    assert client.post(path).url == path.replace("analysis", "story")
    work_off()
    assert (Analysis.objects.get().due_at, Analysis.objects.get().chances) == (claimed_until, [])


def test_one_that_fails_says_so_holds_no_other_up_and_can_be_tried_again(monkeypatch, caplog):
    damaged, sound = finished(1, Table("SH", 1, 1)), finished(1, SHORT)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/bin/false")
        work_off()
    assert set(Analysis.objects.values_list("state", "attempts")) == {("failed", 3)}
    assert f"The analysis of game {damaged.pk} failed" in caplog.text
    for page in ("story", "review"):
        assert "The analysis of this game failed. Try again" in read(sound, page)
    back = browser_of(sound.host).post(f"/g/{sound.code}/analysis/", {"review": 1})
    work_off()
    assert (back.url, Analysis.objects.get(game=sound).state) == (
        f"/g/{sound.code}/review/",
        "done",
    )


def test_a_worker_that_died_leaves_its_steps_to_the_next(clock):
    game = finished(1, SHORT)
    store_analysis(game)
    chances = Analysis.objects.get().chances
    Analysis.objects.update(state="waiting", reviews={})
    analysis._claim()
    clock.shift(5)
    work_off()
    stored = Analysis.objects.get()
    assert (stored.state, stored.chances, list(stored.reviews)) == ("done", chances, ["0"])


def test_practice_gives_way_to_friends_in_the_queue_and_in_mid_analysis(monkeypatch):
    practice, friends = finished(1, SHORT), finished(2, SHORT)
    Game.objects.filter(pk=practice.pk).update(kind="practice")
    Analysis.objects.filter(game=friends).delete()

    def steps_while_friends_finish(job):
        analysis.request(friends)
        yield None
        yield {"chances": [{}]}

    monkeypatch.setattr(analysis, "_steps_of", steps_while_friends_finish)
    states = Analysis.objects.order_by("game").values_list("state", "attempts")
    analysis.analyse_next()
    assert list(states.all()) == [("waiting", 0), ("waiting", 0)]
    Analysis.objects.filter(game=friends).update(due_at=timezone.now())
    analysis.analyse_next()
    assert list(states.all()) == [("waiting", 0), ("done", 1)]


def test_an_import_and_a_game_of_deleted_players_get_their_chances(client):
    game = finished(2, SHORT)
    imported = import_record(json.dumps(record_document(game, seats_of(game))).encode())
    for player in [seat.user for seat in game.seats.exclude(user=None)]:
        account.delete_account(player)
    story = client.post(f"/g/{imported.code}/analysis/?key={share_key(imported)}").url
    work_off()
    first, second = Analysis.objects.all()
    assert (first.chances, first.reviews, second.reviews) == (second.chances, {}, {})
    assert "Each suit’s chance to win" in text_of(client.get(story))


def test_a_turning_point_leads_to_its_moment():
    game = won_in_a_final_war()
    store_analysis(game)
    page = browser_of(game.host).get(f"/g/{game.code}/analysis/", headers=HTMX)
    assert "Trick 3 25 → 100 %" in text_of(page)
    third = game.moves.filter(trick=2).last().index + 1
    assert f"replay/?at={third}&amp;point=1" in page.text


def test_i_can_try_again_before_i_am_shown():
    game = finished(2, SHORT)
    mistake, _close, better = store_analysis(game, 0.14, 0.002, -0.08)
    question = read(game, "review")
    assert ("Decision 1 of 2" in question, "Which card would you play now?" in question) == (1, 1)
    assert "strong bot" not in question
    answer = read(game, "review", n=1, pick=mistake.advice)
    assert "This cost you about 14 points" in answer
    assert "This time you found the strong bot’s choice" in answer
    same = game.moves.get(index=better.move).value
    answer = read(game, "review", n=2, pick=same)
    assert "about 8 points better than the strong bot’s choice. You chose the same again" in answer


def test_a_review_with_only_noise_calls_nothing_a_mistake_and_is_each_seats_own():
    game = finished(2, SHORT)
    store_analysis(game, 0.02)
    answer = read(game, "review", show="")
    assert "My review No clear mistake was found in your choices." in answer
    assert "Decision" not in answer
    assert "no choice of yours to weigh" in read(game, "review", seat=1)


@pytest.mark.parametrize("query", [{"n": "9" * 30}, {"n": -1}, {"n": "x", "pick": "<b>ZZ"}])
def test_a_bad_address_gets_the_first_or_last_decision(query):
    game = finished(2, SHORT)
    store_analysis(game, 0.2)
    assert "Decision 1 of 1" in read(game, "review", **query)
    assert Game.objects.get().version == game.version


def test_a_practice_games_review_ends_by_suggesting_what_next():
    game = finished(1, SHORT, kind=Game.Kind.PRACTICE)
    store_analysis(game, 0.2)
    browser = browser_of(game.host)
    pages = [browser.get(f"/g/{game.code}/review/{query}").text for query in ("", "?show")]
    assert ['href="/new/"' in page for page in pages] == [False, True]


def test_a_planned_card_is_not_said_to_have_been_chosen_with_the_table_in_view():
    game = finished(2, SHORT)
    (finding,) = store_analysis(game, 0.2)
    game.moves.filter(index=finding.move).update(by="plan")
    answer = read(game, "review", show="")
    assert ("This was played for you" in answer, "what you could see" in answer) == (True, False)


def test_a_review_leads_with_a_tip_from_the_decision_that_teaches_most():
    game = finished(2, SHORT)
    store_analysis(game, 0.14)
    assert re.search(r"My review [A-Z][^.]+\. Trick 1/", read(game, "review"))


def test_an_outdated_analysis_opens_and_is_worked_out_anew_on_request():
    game = finished(2, SHORT)
    store_analysis(game, 0.14)
    Analysis.objects.update(is_outdated=True)
    for page in ("story", "review"):
        assert "they can be too sure" in read(game, page)
    assert "Trick 3" in read(game, "story")
    browser_of(game.host).post(f"/g/{game.code}/analysis/")
    work_off()
    assert "The chart sees every hand" in read(game, "story")
    assert Analysis.objects.get().reviews.keys() == {"0", "1"}
