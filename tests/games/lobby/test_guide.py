from collections import Counter

import pytest

from games import guide
from games.rules.engine import replay
from games.rules.events import EventKind
from tests.support.pages import text_of


def test_the_guide_is_a_legal_game_that_shows_every_face_passing_on_and_a_king_war():
    steps = list(replay(guide.deal(), guide.moves_before(len(guide.LESSONS) - 1)))
    events = [event for _state, told in steps for event in told]
    assert Counter(sum(guide.deal().hands, ())) == Counter(guide.deal().table.pack())
    assert {face for event in events for face in event.faces} == {1, 2, 3, 4, 5, 6}
    assert {event.kind for event in events} >= {
        EventKind.LONE_ONE,
        EventKind.REMOVED,
        EventKind.THREES_LEFT,
        EventKind.FOURS_STAYED,
        EventKind.ADDED,
        EventKind.ALL_EQUAL,
        EventKind.HIGHEST_KING,
        EventKind.GAME_WON,
    }


def test_another_move_than_the_guides_is_explained(client):
    assert "Follow the guide" in text_of(client.post("/learn/?step=1", {"play": "2S"}))
    assert client.post("/learn/?step=1", {"play": "QH"}).url == "/learn/?step=2"


@pytest.mark.parametrize("step", ["-1", "999", "x"])
def test_a_bad_step_gets_a_sensible_page(client, step):
    assert client.get(f"/learn/?step={step}").status_code == 200
