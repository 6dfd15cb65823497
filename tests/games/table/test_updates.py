"""Keeping an open table current: what is drawn once, and what a tab must fetch for itself."""

import re
from unittest.mock import patch

import pytest

from games.presenters.table import frame
from games.presenters.table.public_table import public_table
from games.services.table import chat, presence, seats
from games.streams.listener import Locale
from games.streams.updates import draw_updates
from tests.support.clocks import pause
from tests.support.positions import SMALL, mid_war
from tests.support.tables import answer, awaited, browser_of, fresh, person_at, start, view_for

HTMX = {"HX-Request": "true"}
LONDON, OSLO = Locale("en", "Europe/London"), Locale("en", "Europe/Oslo")


def poll(game, user, **query):
    return browser_of(user).get(f"/g/{game.code}/poll/", query, headers=HTMX).text


def test_a_frame_is_drawn_once_for_all_streams_and_pages_of_its_language():
    game = start()
    answer(game)
    with patch.object(frame, "draw", wraps=frame.draw) as draw:
        updates = draw_updates(game.code, 0, [LONDON, OSLO, Locale("nb", "Europe/Oslo")]).updates
        pages = [poll(game, seat.user, since=0) for seat in game.seats.all()]
    assert [call.args[0] for call in draw.call_args_list].count("centre") == 2
    centre = public_table(fresh(game)).show_from(1, None).at(1).frame.drawn.centre
    assert all(centre in page for page in [*pages, updates[LONDON], updates[OSLO]])
    assert ("GMT" in updates[LONDON], "CET" in updates[OSLO]) == (True, True)


def test_a_seats_turn_changes_exactly_when_its_hand_or_request_does():
    game = start(table=SMALL)

    def each_seat():
        views = (view_for(game, seat) for seat in range(SMALL.seats))
        mine = [(view.hand, view.decision) for view in views]
        return list(zip(public_table(fresh(game)).turns.split(), mine, strict=True))

    before = each_seat()
    while not view_for(game, None).teams:
        moves = fresh(game).move_count
        answer(game)
        movers = set(game.moves.filter(index__gte=moves).values_list("seat", flat=True))
        after = each_seat()
        for seat, ((turn, mine), (next_turn, next_mine)) in enumerate(
            zip(before, after, strict=True)
        ):
            assert (turn != next_turn) == (mine != next_mine or seat in movers)
        before = after


CHANGES = {
    "a message": lambda game: chat.say(game, game.host, "Hei"),
    "a pause": pause,
    "autopilot": lambda game: presence.choose_autopilot(game, person_at(game, 1)),
    "a seat that is left": lambda game: seats.leave(game, person_at(game, 2)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_move_is_answered_briefly_and_any_other_change_with_the_whole_table(change):
    game = mid_war()
    query = {"since": game.move_count, "backdrop": public_table(game).backdrop}
    answer(game)
    brief = poll(game, game.host, **query)
    assert re.findall(r'id="(stage|move|seat-0|chat|history)"', brief) == ["stage", "move"]
    CHANGES[change](game)
    assert 'id="seat-0"' in poll(game, game.host, **query)


def test_a_page_that_is_far_behind_gets_the_whole_table_and_no_update():
    game = mid_war(after_tricks=4)
    assert 'id="seat-0"' in poll(game, game.host, since=0, backdrop=public_table(game).backdrop)
    assert draw_updates(game.code, 0, [OSLO]) == (game.version, game.move_count, {})


def test_a_page_of_another_release_is_told_to_load_itself_again():
    game = start()
    client = browser_of(game.host)
    release = re.search(r'data-release="(.*)"', client.get(game.get_absolute_url()).text)[1]
    quiet = f"/g/{game.code}/poll/?v={game.version}"
    script = HTMX | {"Reader": game.host.code}
    assert client.get(quiet, headers=script | {"Release": release}).status_code == 204
    for older in ({"Release": "another"}, {}):
        assert client.get(quiet, headers=script | older)["HX-Refresh"] == "true"


def test_a_deadline_is_in_the_zone_of_the_browser_and_not_the_stored_one():
    game = start()
    me = awaited(game).seat.user
    type(me).objects.update(time_zone="Europe/Oslo")
    client = browser_of(me)
    assert " CET" in client.get(game.get_absolute_url()).text
    client.cookies["zone"] = "Asia%2FTokyo"
    assert " JST" in client.get(game.get_absolute_url()).text
