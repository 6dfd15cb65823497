"""What open tabs are told, by the site as it is served."""

import re
import signal

import pytest
import requests

from tests.support.pages import forms_of
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.streams import Stream

from .tables import set_tables

pytestmark = pytest.mark.served

NEVER = 3600


@pytest.fixture
def site(site):
    return site.override(STREAM_HEARTBEAT_SECONDS=NEVER)


@pytest.fixture
def broker(site):
    return site.broker or pytest.skip("only the real stack has Redis")


@pytest.mark.stack
def test_moves_chat_and_the_lobby_are_pushed_to_whoever_follows_them(site):
    # With no checks, whatever a stream says has been pushed.
    table, lobby = set_tables(site.override(STREAM_CHECK_SECONDS=NEVER).start(), "dealt", "lobby")
    (leader,) = table.awaited
    tabs = [table.listen((leader + 2) % 8), table.watch()]
    in_lobby = lobby.listen(0)
    assert tabs[0].headers["Content-Type"] == "text/event-stream"
    assert tabs[0].headers["Cache-Control"] == "no-store"
    tabs[0].wait_for("status")

    for act in (table.move, table.say):
        act(leader)
        for tab in tabs:
            tab.wait_for("changed", version=table.version)
    assert tabs[0].latest("moves") == tabs[1].latest("moves")
    assert 'data-move="1"' in tabs[0].latest("moves")["html"]
    assert tabs[0].bytes.count(b"event: moves") == 1
    assert in_lobby.latest("changed") == {"version": lobby.version}

    visitor = requests.Session()
    invite = f"{site.url}/join/{lobby.invite}/"
    visitor.post(invite, forms_of(visitor.get(invite).text)[0].hidden | {"name": "Ola"})
    in_lobby.wait_for("changed", version=lobby.version + 1)
    # The bots move in the worker, which on the real stack is another process.
    lobby.post(0, "start/")
    lobby.choose(0, "nothing")
    eventually(lambda: in_lobby.latest("changed")["version"] > lobby.version + 3)
    assert "Traceback" not in site.log


def test_a_page_away_from_the_table_hears_of_my_games_and_gets_no_frames(site):
    (table,) = set_tables(site.start(), "dealt")
    (leader,) = table.awaited
    elsewhere = table.listen_elsewhere(leader)
    elsewhere.wait_for("waiting", count=1)
    before = eventually(lambda: elsewhere.latest("changed"))
    table.move(leader)
    elsewhere.wait_for("waiting", count=0)
    eventually(lambda: elsewhere.latest("changed") != before)
    assert {name for name, _data in elsewhere.events} == {"status", "waiting", "changed"}


def test_a_stream_has_the_same_bytes_whatever_is_hidden_or_done_in_private(site):
    plain, swapped = set_tables(site.start(), "war", "swapped")

    def everything_heard(table, *, with_private_changes):
        player = table.listen(0)
        player.wait_for("waiting", count=int(0 in table.awaited))
        spectator = table.watch()
        spectator.wait_for("here", seats=[0])
        screen = table.open_screen(signed_in_seat=0)
        screen.wait_for("waiting", count=int(0 in table.awaited))
        if with_private_changes:
            idle = max(set(range(8)) - set(table.awaited))
            table.choose(idle, "when_it_matters")
            table.post(idle, "notebook/", text="I suspect Kari")
            table.post(idle, "manage/", do="mute")
        for act in (table.move, table.say):
            act(max(table.awaited))
            for tab in (player, spectator, screen):
                tab.wait_for("changed", version=table.version)
        # The two tables differ in their hosts' ids and in their clocks.
        public_differences = rb"data-backdrop=..\w+|until [^<]+"
        return [re.sub(public_differences, b"", tab.bytes) for tab in (player, spectator, screen)]

    heard = everything_heard(plain, with_private_changes=False)
    assert everything_heard(swapped, with_private_changes=True) == heard
    assert heard[0].count(b"event: changed") == 3
    assert b"die showing" in heard[0]


def test_a_stream_shows_who_is_here_and_ends_with_its_seat_or_key(site):
    (table,) = set_tables(site.start(), "dealt")
    host = table.listen(0)
    replaced = table.listen(3)
    leaving = table.listen(5)
    spectator = table.watch()
    table.listen_elsewhere(6)
    screen = table.open_screen(signed_in_seat=7)
    spectator.wait_for("here", seats=[0, 3, 5])
    leaving.close()
    host.wait_for("here", seats=[0, 3])

    table.post(0, "manage/", do="give_to_bot", seat=3, sure=1)
    replaced.wait_for_the_end()
    spectator.wait_for("here", seats=[0])
    assert table.listen(3).status == 404

    table.post(0, "manage/", do="stop_spectators")
    table.post(0, "manage/", do="allow_spectators")
    spectator.wait_for_the_end()
    assert table.watch().status == 404

    assert screen.is_open
    table.post(0, "screen/", off="1")
    screen.wait_for_the_end()
    assert host.is_open


def test_a_stream_ends_with_any_loss_of_access_though_no_message_tells_of_it(site):
    (table,) = set_tables(site.start(), "dealt")
    stays = table.listen(0)
    ways = (table.listen, table.listen_elsewhere)
    lost = [listen(seat) for listen in ways for seat in (1, 2, 3, 4, 5)] + [table.watch()]
    assert all(stream.is_open for stream in lost)
    site.call("tests.served.inside:shut_out", table.code, table.sessions[1])
    for stream in lost:
        stream.wait_for_the_end()
    eventually(lambda: stays.latest("changed")["version"] >= table.version + 2)
    assert stays.is_open


def test_streams_are_limited_in_number_and_make_room_when_they_close(site):
    site.override(MAX_STREAMS=5, MAX_STREAMS_A_PERSON=2, MAX_SPECTATOR_STREAMS=2)
    (table,) = set_tables(site.start(), "dealt")
    mine = [table.listen(0), table.listen_elsewhere(0), table.listen(0)]
    watching = [table.watch() for _ in range(3)]
    others = [table.listen(1), table.listen(2)]
    statuses = [stream.status for stream in mine + watching + others]
    assert statuses == [200, 200, 204, 200, 200, 204, 200, 204]
    mine[0].close()
    eventually(lambda: table.listen(2).is_open)


def test_a_quiet_stream_has_a_heartbeat_and_is_asked_to_renew_itself(site):
    site.override(STREAM_HEARTBEAT_SECONDS=0.1, STREAM_SECONDS=2)
    (table,) = set_tables(site.start(), "dealt")
    tab = table.watch()
    tab.wait_for_the_end()
    assert tab.events.count(("changed", {"version": table.version})) > 1
    assert tab.events[-1] == ("renew", {})


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_open_streams_do_not_hold_up_a_shutdown(site, stop):
    (table,) = set_tables(site.start(), "dealt")
    tab = table.listen(0)
    site.processes["web"].send_signal(stop)
    tab.wait_for_the_end()
    assert tab.ended_cleanly, "the server was killed for being slow"
    site.processes["web"].wait(60)
    assert "Traceback" not in site.log


@pytest.mark.stack
def test_two_web_processes_share_changes_and_who_is_here(site, broker):
    site.override(STREAM_ATTENDANCE_SECONDS=1)
    (here,) = set_tables(site.start("web"), "dealt")
    first = here.listen(0)
    other = Site(site.folder / "other")
    other.env = site.env | {"PORT": str(other.port)}
    other.override(STREAM_ATTENDANCE_SECONDS=0.5)
    try:
        second = Stream(f"{other.start('web').url}/g/{here.code}/events/", here.sessions[1])
        for tab in (first, second):
            tab.wait_for("here", seats=[0, 1])
        here.say()
        second.wait_for("changed", version=here.version)
    finally:
        other.kill()
    first.wait_for("here", seats=[0])


@pytest.mark.stack
@pytest.mark.parametrize("fault", ["down", "frozen"])
def test_without_redis_tabs_still_hear_of_what_other_processes_do(site, broker, fault):
    (table,) = set_tables(site.start("web"), "dealt")
    tab = table.listen(0)
    if fault == "down":
        broker.kill()
    else:
        broker.process.send_signal(signal.SIGSTOP)
    eventually(lambda: "until Redis is back" in site.log)
    table.move(*table.awaited)
    tab.wait_for("changed", version=table.version)
    site.call("tests.served.inside:say", table.code)
    tab.wait_for("changed", version=table.version + 1)

    if fault == "down":
        broker.start()
    else:
        broker.process.send_signal(signal.SIGCONT)
    site.call("tests.served.inside:say", table.code)
    tab.wait_for("changed", version=table.version + 2)
    assert "Traceback" not in site.log
