from collections import Counter

import pytest

from games import guide
from games.presenters.table.lessons import LESSONS
from games.rules.engine import replay
from tests.support.pages import text_of


def test_the_guide_is_a_legal_game_that_shows_every_face_and_has_the_tables_lessons():
    steps = list(replay(guide.deal(), guide.moves_before(guide.LAST_STEP)))
    events = [event for _state, told in steps for event in told]
    assert Counter(sum(guide.deal().hands, ())) == Counter(guide.deal().table.pack())
    assert {len(hand) for hand in guide.deal().hands} == {12}
    assert {face for event in events for face in event.faces} == {1, 2, 3, 4, 5, 6}
    taught = [name for step in guide.STEPS for name in step.lessons.split()]
    assert sorted(taught) == sorted(LESSONS.keys() - {"kings", "ones", "fours"})


def test_another_move_than_the_guides_is_explained(client):
    assert "Follow the guide" in text_of(client.post("/learn/?step=1", {"play": "2S"}))
    assert client.post("/learn/?step=1", {"play": "QH"}).url == "/learn/?step=2"


@pytest.mark.parametrize("step", ["-1", "999", "x"])
def test_a_bad_step_gets_a_sensible_page(client, step):
    assert client.get(f"/learn/?step={step}").status_code == 200
