import csv
import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Credit, Game, Group, Hand, Message, Prompt, Report, Result, Seat
from games.presenters.story.chart import line_chart
from games.rules.table import Table
from games.selectors.career import career_of
from games.services.checks import ADMIN
from games.services.groups import hand_overs, next_game, settling
from games.services.lobby import tables
from games.services.people import account as people
from games.services.table import chat, notebook, presence, prompts, seats
from tests.support.friends import counted, standings_of
from tests.support.links import share_key
from tests.support.pages import text_of
from tests.support.positions import (
    asked_to,
    finished_after_the_host_crowned,
    mid_war,
    skip_to_the_end,
    won_in_a_final_war,
    won_on_points,
)
from tests.support.tables import (
    account,
    browser_of,
    finish,
    guest,
    open_lobby,
    play_to,
    play_until,
    start,
    view_for,
    work,
)

DUEL = Table("SH", 1, 1)
PAIRS = Table("SH", 2, 1)

pytestmark = pytest.mark.stack


def figures_of(viewer, player):
    settling.settle_groups()
    return career_of(viewer, player).figures


def test_my_games_are_filtered_by_fellow_result_size_and_date(clock):
    me = guest()
    ola = guest("Ola")
    aase = guest("Åse")
    first = counted([me, ola], DUEL, title="Alpha")
    clock.shift(timedelta(days=10))
    counted([me, aase], PAIRS, title="Beta")
    counted([ola, aase], DUEL, title="Gamma")

    def found(**filters):
        page = browser_of(me).get("/history/", filters).text
        return [title for title in ("Alpha", "Beta", "Gamma") if title in page]

    assert found() == found(page="-3", size="x", since="never", fellow="?") == ["Alpha", "Beta"]
    assert found(fellow=ola.code) == found(size=2) == found(until="2027-01-11") == ["Alpha"]
    assert found(since="2027-01-12") == ["Beta"]
    won = first.winner == view_for(first, 0).suit
    assert ("Alpha" in found(result="won"), "Alpha" in found(result="lost")) == (won, not won)


def test_a_players_figures_agree_with_the_log():
    game = finished_after_the_host_crowned()
    figures = figures_of(game.host, game.host)
    mine = game.moves.filter(seat=0)
    faces = [face for move in mine.filter(action="roll") for face in move.value]
    assert [figures[face] for face in range(1, 7)] == [faces.count(face) for face in range(1, 7)]
    assert figures["crowns"] == mine.filter(action="crown").count()
    with_war = game.moves.filter(action="roll", trick__lt=12).order_by().values("trick").distinct()
    assert sum(Result.objects.values_list("wars_won", flat=True)) == with_war.count()
    assert Result.objects.filter(won=True, place=0, team=game.winner).count() == 2


def test_games_with_bots_count_but_not_one_persons_game_against_them():
    me = guest()
    ola = guest("Ola")
    counted([me, ola], PAIRS)
    counted([me, ola], DUEL)
    alone = counted([me], DUEL, title="Alene")
    assert standings_of(me) == [("Kari", 2), ("Ola", 2)]
    assert not alone.group.seasons.exists()
    assert "Alene" in browser_of(me).get("/history/").text
    for result in ("won", "lost"):
        assert "Alene" not in browser_of(me).get("/history/", {"result": result}).text


def test_a_story_leads_to_its_own_groups_standings():
    me = guest()
    game = counted([me, guest("Ola")], DUEL)
    counted([me, guest("Other")], DUEL)
    story = browser_of(me).get(f"/g/{game.code}/story/").text
    (path,) = re.findall(r'href="([^"]*)">This group’s standings', story)
    page = text_of(browser_of(me).get(path))
    assert ("Ola" in page, "Other" in page) == (True, False)


def test_a_groups_new_name_finds_its_earlier_games():
    game = counted(2, DUEL)
    Group.objects.update(name="Hytteturen")
    assert game.code in browser_of(game.host).get("/history/", {"title": "hytte"}).text


def test_private_games_show_in_nobody_elses_pages_or_figures():
    me = guest()
    ola = guest("Ola")
    stranger = guest("Stranger")
    counted([me, ola], DUEL)
    paths = ["/history/", "/standings/", f"/players/{ola.code}/"]
    before = [text_of(browser_of(me).get(path)) for path in paths]
    private = counted([ola, stranger], DUEL)
    assert [text_of(browser_of(me).get(path)) for path in paths] == before
    for path in (f"/players/{stranger.code}/", f"/g/{private.code}/story/"):
        assert browser_of(me).get(path).status_code == 404


def test_a_share_link_shows_one_finished_game_until_it_is_withdrawn(client):
    game = start(2, DUEL)
    host = browser_of(game.host)
    here = game.get_absolute_url()
    assert host.post(here + "share/", {"on": ""}).status_code == 409
    chat.say(game, game.host, "Godt spilt")
    skip_to_the_end(game)
    host.post(here + "share/", {"on": ""})
    link = f"{here}story/?key={share_key(game)}"
    story = client.get(link)
    for part in ("Checked: the deal", game.seed, "<polyline"):
        assert part in story.text
    assert "/players/" not in story.text
    assert "Godt spilt" not in story.text
    host.post(here + "share/")
    assert client.get(link).status_code == 404


def test_the_story_says_when_the_check_fails():
    game = counted(2, DUEL)
    Game.objects.update(seed="ab" * 32)
    assert "The check fails" in text_of(browser_of(game.host).get(f"/g/{game.code}/story/"))


@pytest.mark.parametrize("at", ["", "-1", "1e9", "9" * 15, "9" * 99, "٣"])
def test_a_bad_replay_position_gets_a_sensible_page(at):
    game = mid_war()
    page = browser_of(game.host).get(f"/g/{game.code}/replay/", {"at": at, "eyes": at})
    assert "Next move" in page.text


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("nb", ";")])
def test_the_csv_keeps_norwegian_letters_and_has_no_formula(language, separator):
    names = ['=1+1, "Åse"', "Ø;@x,-2"]
    game = counted([guest(name, language=language) for name in names], DUEL)
    content = browser_of(game.host).get(f"/g/{game.code}/moves.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert len(rows) == game.move_count
    assert {row["name"] for row in rows} == {'\'=1+1, "Åse"', "Ø;'@x,'-2"}


def test_my_data_has_my_own_secrets_and_finished_records():
    me = guest()
    counted([me], DUEL)
    running = start([me])
    notebook.write_notes(running, me, "Ola bløffer")
    over, now = browser_of(me).get("/me/data.json").json()["games"]
    assert len(over["record"]["hands"]) == 2
    assert now["hand"] == [str(card) for card in view_for(running, 0).hand]
    assert (now["notes"], "record" in now) == ("Ola bløffer", False)


def test_a_deleted_account_leaves_an_anonymous_seat_in_the_others_history():
    me = guest()
    leaver = guest("Solveig")
    game = counted([me, leaver], DUEL, title="Solveig’s table")
    chat.say(game, leaver, "Takk for kampen")
    assert "Solveig" in browser_of(me).get(game.get_absolute_url()).text
    people.delete_account(leaver)
    for path in ("", "story/", "replay/?at=9", "record.json", "moves.csv"):
        page = browser_of(me).get(f"/g/{game.code}/{path}").text
        assert "Former player 2" in page
        assert "Solveig" not in page
    assert json.loads(browser_of(me).get("/me/data.json").text)["games"][0]["record"]
    assert standings_of(me) == [("Kari", 1)]


def copy_game(game, times):
    """Everything that lists and figures read, without the log."""
    fields = {f.attname: getattr(game, f.attname) for f in Game._meta.fields if not f.unique}
    copies = Game.objects.bulk_create(Game(**fields) for _ in range(times))
    for seat in game.seats.all():
        seats = Seat.objects.bulk_create(
            Seat(game=copy, number=seat.number, user_id=seat.user_id, name=seat.name)
            for copy in copies
        )
        for model in (Hand, Result, Prompt):
            for row in model.objects.filter(seat=seat).values():
                keys = ({"seat_id": new.pk, "game_id": new.game_id} for new in seats)
                model.objects.bulk_create(
                    model(**{name: key.get(name, value) for name, value in row.items()})
                    for key in keys
                )
    for credit in game.credits.values():
        Credit.objects.bulk_create(Credit(**credit | {"id": None, "game_id": c.pk}) for c in copies)
    said = Message.objects.bulk_create(Message(game=c, seat=0, author=game.host) for c in copies)
    Report.objects.bulk_create(Report(message=message) for message in said)
    if connection.vendor == "postgresql":
        # Autovacuum can't see a test's rows, and a plan made for empty tables takes minutes.
        connection.cursor().execute("ANALYZE")


def test_pages_make_as_many_queries_with_1000_games_as_with_10():
    me = account(is_staff=True, is_superuser=True)
    ola = guest("Ola")
    over = counted([me, ola], DUEL)
    running = start([me, ola], DUEL)
    paths = ["/games/", "/history/", "/standings/", f"/players/{ola.code}/", "/admin/"]
    paths += [f"/g/{over.code}/story/", f"/g/{over.code}/replay/"]
    paths += [f"/admin/{name}/" for name in ("games/game", "games/message", "accounts/user")]
    paths += ["/admin/accounts/delivery/", f"/admin/games/game/{over.pk}/change/"]
    paths += [f"/admin/accounts/user/{me.pk}/change/"]
    client = browser_of(me)

    def queries(path):
        assert client.get(path).status_code == 200
        with CaptureQueriesContext(connection) as made:
            client.get(path)
        return len(made)

    counts = []
    for more_over, more_running in ((7, 1), (970, 20)):
        copy_game(over, more_over)
        copy_game(running, more_running)
        counts.append({path: queries(path) for path in paths})
    assert Game.objects.count() == 1000
    assert counts[0] == counts[1]


def test_a_deleted_hosts_name_leaves_the_titles_of_running_games_and_rematches():
    host = guest("Solveig")
    ola = guest("Ola")
    start([host, ola], DUEL, title="Solveig’s table")
    next_game.play_again(counted([host, ola], DUEL, title="Solveig’s table"), ola, "")
    people.delete_account(host)
    assert list(Game.objects.values_list("title", flat=True)) == ["Secret Partners"] * 3


def test_the_time_to_move_counts_a_timeout_but_no_pause_and_no_autopilot(clock):
    me = guest()
    ola = guest("Ola")
    game = start([me, ola], DUEL)
    presence.choose_autopilot(game, ola)
    play_to(game, "play")
    work()
    prompts.set_paused(game, me, paused=True)
    clock.shift(timedelta(days=14))
    prompts.set_paused(game, me, paused=False)
    clock.shift(timedelta(days=1))
    work()
    finish(game)
    assert figures_of(me, me)["seconds_waited"] == 86400
    assert figures_of(me, ola)["answers"] == 0


def test_a_substitute_inherits_no_wars():
    game = asked_to("play", after_tricks=10)
    late = guest("Ny")
    hand_overs.give_seat(game, ADMIN, 3, late, is_its_holder=False)
    finish(game)
    totals = figures_of(late, late)
    assert totals["wars_won"] <= totals["wars"] <= 2


def test_a_seats_randomness_is_not_credited_to_whoever_took_it_over():
    me = guest()
    ola = guest("Ola")
    game = open_lobby(me, DUEL)
    tables.sit_down(game, ola, "c0ffee")
    seats.leave(game, ola)
    story = browser_of(me).get(f"/g/{skip_to_the_end(game).code}/story/")
    assert "added randomness Ola" in text_of(story)


def test_a_link_to_a_moment_survives_signing_in(client):
    page = client.get(f"/g/{counted(2, DUEL).code}/replay/?at=9")
    assert page["Location"].endswith("/replay/%3Fat%3D9")


def test_a_seats_earlier_moves_and_talk_stay_with_whoever_made_them():
    me = guest("Hanna")
    twin = guest("Hanna")
    dina = guest("Dina")
    game = start([me, twin], DUEL)
    play_until(game, lambda _: game.moves.filter(seat=1).exists())
    chat.say(game, twin, "Må gå")
    seats.leave(game, twin)
    hand_overs.give_seat(game, ADMIN, 1, dina, is_its_holder=False)

    def read(path=""):
        return text_of(browser_of(me).get(f"/g/{game.code}/{path}"))

    for told in ("Hanna 2 played", "Hanna 2 Må gå", "The bot Huldra took over from Hanna 2."):
        assert told in read()
    assert "Dina took over from Huldra. by an admin" in read()
    finish(game)
    assert all("Hanna 2" in read(path) and "Dina" in read(path) for path in ("story/", "moves.csv"))
    people.delete_account(twin)
    for path in ("", "story/", "moves.csv", "replay/?at=1"):
        assert "Hanna 2" not in browser_of(me).get(f"/g/{game.code}/{path}").text


def test_the_end_and_the_story_say_when_a_final_war_decided():
    said = {}
    for game in (won_in_a_final_war(2, DUEL), won_on_points(2, DUEL)):
        pages = (browser_of(game.host).get(f"/g/{game.code}/{p}").text for p in ("", "story/"))
        tied = len(set(view_for(game, None).scores.values())) == 1
        said[tied] = ["a final war decided" in page for page in pages]
    assert said == {True: [True, True], False: [False, False]}


def test_a_charts_axis_has_round_numbers():
    grid = line_chart({"": [1000, 987.3, 1002]}).grid
    assert [value for _position, value in grid][:2] == [985, 990]
