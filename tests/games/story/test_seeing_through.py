"""The evidence, the bots' guesses, my trail, and who guesses best."""

import json
import re

import pytest

from games.deduction.tells import Tell, TellKind
from games.models import BotLevel, Game, Notebook, Result
from games.presenters.table.evidence import evidence_against
from games.rules.table import Table
from games.selectors.downloads import record_document
from games.selectors.state import seats_of
from games.services.groups import hand_overs, settling
from games.services.story.importing import import_record
from games.services.table import ending
from tests.support.guesses import fool_one_more, guess_at, teams_of
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.positions import finished, skip_to_the_end, skip_until
from tests.support.tables import browser_of, fresh, guest, person_at, start


def read(game, path="", seat=0):
    return text_of(browser_of(person_at(game, seat)).get(f"/g/{game.code}/{path}"))


def test_the_evidence_is_the_few_weightiest_deeds_that_could_place_a_rival():
    tells = [
        *(Tell(1, trick, TellKind.THREW, "S") for trick in (0, 2)),
        Tell(1, 1, TellKind.JOINED, "H"),
        Tell(1, 4, TellKind.CROWNED, "H"),
        Tell(1, 3, TellKind.REMOVED, "D"),
        Tell(1, 5, TellKind.THREW, "D"),
        Tell(1, 5, TellKind.TOPPED, "C"),
        Tell(2, 0, TellKind.TOOK, "H"),
    ]
    assert [line.text for line in evidence_against(1, tells, "C")] == [
        "Removed diamonds from a war in trick 4.",
        "Crowned hearts in trick 5.",
        "Threw away spades in tricks 1 and 3.",
        "Joined hearts’ war in trick 2.",
    ]


def test_two_teams_get_their_notes_and_nothing_to_guess():
    game = start(table=Table("SH", 2, 1))
    assert "Suspects" not in read(game) + read(game, "notebook/")
    assert "My notes" in read(game, "notebook/")
    assert "saw through" not in read(skip_to_the_end(game), "story/")


def test_bots_guess_at_the_unmasking_and_count_for_nothing():
    game = skip_until(start(1), lambda state: len(state.tricks) == 10)
    assert not Notebook.objects.exists()
    game = skip_to_the_end(game)
    assert [len(notebook.guesses) for notebook in Notebook.objects.all()] == [6] * 7
    assert read(game, "story/").count(" of 6") == 7
    assert not Result.objects.exclude(guesses=0).exists()
    awards = {award for result in Result.objects.all() for award in result.awards}
    assert awards.isdisjoint({"best_guesser", "fooled_everybody"})


def test_an_easy_bot_guesses_from_less():
    game = start(1)
    game.seats.exclude(bot="").update(bot=BotLevel.EASY)
    teams = teams_of(skip_to_the_end(game))
    assert 0 < sum(notebook.score(teams)[0] for notebook in Notebook.objects.all()) < 7 * 6


def test_my_trail_says_who_saw_through_me_and_why_or_that_nobody_did():
    game = start()
    seen, hidden = guess_at(game, 0, right=1, wrong=1)
    fool_one_more(game, hidden)
    game = skip_to_the_end(game)
    for page in ("", "story/"):
        assert re.search(
            r"Kari saw through you\. Your most telling move: .*? in trick \d+\.",
            read(game, page, seen),
        )
        assert "Nobody saw through you." in read(game, page, hidden)


def test_where_guesses_are_private_my_trail_says_nothing_of_them():
    game = start(2)
    Game.objects.update(shows_guesses=False)
    guess_at(game, 0, right=6)
    story = read(skip_to_the_end(game), "story/", 1)
    assert "Your most telling move" in story
    assert "saw through" not in story


def test_a_substitute_is_not_shown_the_moves_of_the_one_before():
    game = skip_until(start(), lambda state: len(state.tricks) == 11)
    hand_overs.take_seat(offer(game, game.host, 1), guest("Per"))
    assert "No move of your own gave much away." in read(skip_to_the_end(game), "story/", 1)


def test_an_import_and_a_cancelled_game_have_no_guesses():
    game = finished(1)
    imported = import_record(json.dumps(record_document(game, seats_of(game))).encode())
    assert not Notebook.objects.filter(seat__game=imported).exists()
    running = skip_until(start(1), lambda state: len(state.tricks) == 3)
    ending.cancel(running, running.host)
    assert "saw through" not in read(running) + read(running, "notebook/")


@pytest.mark.parametrize(("right", "is_earned"), [(1, False), (2, True)])
def test_the_detective_needs_more_than_luck(right, is_earned):
    game = start()
    guess_at(game, 0, right=right)
    skip_to_the_end(game)
    assert ("best_guesser" in Result.objects.get(seat__number=0).awards) == is_earned


@pytest.mark.parametrize("is_shown", [True, False])
def test_the_season_shows_who_guesses_best(is_shown):
    game = start(2)
    Game.objects.update(shows_guesses=is_shown)
    guess_at(game, 0, right=3, wrong=3)
    guess_at(game, 1, right=2)
    skip_to_the_end(game)
    settling.settle_groups()
    page = browser_of(game.host).get(f"{fresh(game).group.get_absolute_url()}seasons/1/")
    assert ("Who guesses best Ola 2 of 2 Kari 3 of 6" in text_of(page)) == is_shown
