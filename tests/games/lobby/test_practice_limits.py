"""Practice is kept from crowding the site."""

import pytest

from games.models import Analysis, Game, Terms
from games.rules.table import Table
from games.services import links, tidy
from games.services.lobby import tables
from games.services.table import ending
from tests.support.pages import text_of
from tests.support.positions import skip_to_the_end
from tests.support.tables import browser_of, guest

DUEL = Table("SH", 1, 1)


def practised(user):
    return skip_to_the_end(
        tables.open_table(user, "Øving", Terms(DUEL, bot_level="easy"), bots=1, kind="practice")
    )


def test_one_person_has_few_practice_games_going():
    me = guest()
    browser = browser_of(me)
    answers = [browser.post("/practice/", {"table": "2x1"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [429]
    assert "You have 5 practice games going" in text_of(answers[-1])
    ending.cancel(Game.objects.first(), me)
    assert browser.post("/practice/", {"table": "2x1"}).status_code == 302


def test_a_practice_game_is_analysed_only_when_it_is_opened():
    game = practised(guest())
    assert not Analysis.objects.exists()
    browser = browser_of(game.host)
    assert "data-asks" in browser.get(f"/g/{game.code}/review/").text
    browser.post(f"/g/{game.code}/analysis/")
    assert Analysis.objects.get().game == game


@pytest.mark.stack
def test_only_the_latest_are_kept_but_none_that_is_shared_or_older_than_that_rule(monkeypatch):
    monkeypatch.setattr(tidy, "KEEP_LATEST_PRACTICE", 1)
    me = guest()
    anothers = practised(guest())
    from_a_release, shared, _older, latest = (practised(me) for _ in range(4))
    Game.objects.filter(pk=from_a_release.pk).update(is_disposable=False)
    links.share(shared, me, shared=True)
    tidy.tidy()
    assert set(Game.objects.all()) == {anothers, from_a_release, shared, latest}
