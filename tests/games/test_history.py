import csv
import json
from datetime import timedelta
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Hand, Message, Prompt, Report, Result, Seat, new_token
from games.presenters.chart import line_chart
from games.rules.table import Table
from games.selectors import figures
from games.selectors.standings import standings_among
from games.services import lobby, notebook, people, presence, prompts, seats, talk
from games.services.audit import audit
from games.services.checks import ADMIN
from games.services.groups import next_game
from tests.support.pages import text_of
from tests.support.positions import (
    asked_to,
    finished,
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
    fresh,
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


def test_my_games_are_filtered_by_fellow_result_size_and_date(clock):
    me = guest()
    ola = guest("Ola")
    aase = guest("Åse")
    first = finished([me, ola], DUEL, title="Alpha")
    clock.shift(timedelta(days=10))
    finished([me, aase], PAIRS, title="Beta")
    finished([ola, aase], DUEL, title="Gamma")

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
    rated, others = figures.totals(game.host, game.host)
    mine = game.moves.filter(seat=0)
    faces = [face for move in mine.filter(action="roll") for face in move.value]
    assert (rated["games"], others["games"]) == (1, 0)
    assert [rated[face] for face in range(1, 7)] == [faces.count(face) for face in range(1, 7)]
    assert rated["crowns"] == mine.filter(action="crown").count()
    with_war = game.moves.filter(action="roll", trick__lt=12).order_by().values("trick").distinct()
    assert sum(Result.objects.values_list("wars_won", flat=True)) == with_war.count()
    assert Result.objects.filter(won=True, place=0, team=game.winner).count() == 2


def test_games_with_bots_count_in_the_standings_and_only_the_others_in_the_rating():
    me = guest()
    ola = guest("Ola")
    finished([me, ola], PAIRS)
    duel = finished([me, ola], DUEL)
    assert [sums["games"] for sums in figures.totals(me, me)] == [1, 1]
    winner = duel.seats.get(hand__team=duel.winner).user_id
    ratings = figures.ratings(figures.each_rated_game(me), None)
    (higher,), (lower,) = ratings.pop(winner), *ratings.values()
    assert higher > 1000 > lower
    assert [row.games for row in standings_among(me, [])[0]] == [2, 2]


def test_a_groups_standings_count_its_games_and_name_the_best_partnership():
    group = [guest(name) for name in ("Kari", "Ola", "Åse", "Nils")]
    game = finished(group, PAIRS)
    finished([group[0], guest("Other")], DUEL)
    table, (pair,) = standings_among(group[0], group)
    assert [row.games for row in table] == [1] * 4
    assert set(pair.names) == {seat.name for seat in game.seats.filter(hand__team=game.winner)}
    page = browser_of(group[0]).get("/standings/", {"with": [user.code for user in group[1:]]})
    assert "Best partnerships" in text_of(page)


def test_private_games_show_in_nobody_elses_pages_or_figures():
    me = guest()
    ola = guest("Ola")
    stranger = guest("Stranger")
    finished([me, ola], DUEL)
    paths = ["/history/", "/standings/", f"/players/{ola.code}/"]
    before = [text_of(browser_of(me).get(path)) for path in paths]
    private = finished([ola, stranger], DUEL)
    assert [text_of(browser_of(me).get(path)) for path in paths] == before
    for path in (f"/players/{stranger.code}/", f"/g/{private.code}/story/"):
        assert browser_of(me).get(path).status_code == 404


def test_a_share_link_shows_one_finished_game_until_it_is_withdrawn(client):
    game = start(2, DUEL)
    host = browser_of(game.host)
    here = game.get_absolute_url()
    assert host.post(here + "share/", {"on": ""}).status_code == 409
    talk.say(game, game.host, "Godt spilt")
    skip_to_the_end(game)
    host.post(here + "share/", {"on": ""})
    link = f"{here}story/?key={fresh(game).share_key}"
    story = client.get(link)
    for part in ("Checked: the deal", game.seed, "<polyline"):
        assert part in story.text
    assert "/players/" not in story.text
    assert "Godt spilt" not in story.text
    host.post(here + "share/")
    assert client.get(link).status_code == 404


def test_the_story_says_when_the_check_fails():
    game = finished(2, DUEL)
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
    game = finished([guest(name, language=language) for name in names], DUEL)
    content = browser_of(game.host).get(f"/g/{game.code}/moves.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(StringIO(content.decode("utf-8-sig")), delimiter=separator))
    assert len(rows) == game.move_count
    assert {row["name"] for row in rows} == {'\'=1+1, "Åse"', "Ø;'@x,'-2"}


def test_my_data_has_my_own_secrets_and_finished_records():
    me = guest()
    finished([me], DUEL)
    running = start([me])
    notebook.write_notes(running, me, "Ola bløffer")
    over, now = browser_of(me).get("/me/data.json").json()["games"]
    assert len(over["record"]["hands"]) == 2
    assert now["hand"] == [str(card) for card in view_for(running, 0).hand]
    assert (now["notes"], "record" in now) == ("Ola bløffer", False)


def test_a_deleted_account_leaves_an_anonymous_seat_in_the_others_history():
    me = guest()
    leaver = guest("Solveig")
    game = finished([me, leaver], DUEL, title="Solveig’s table")
    talk.say(game, leaver, "Takk for kampen")
    assert "Solveig" in browser_of(me).get(game.get_absolute_url()).text
    people.delete_account(leaver)
    for path in ("", "story/", "replay/?at=9", "record.json", "moves.csv"):
        page = browser_of(me).get(f"/g/{game.code}/{path}").text
        assert "Former player 2" in page
        assert "Solveig" not in page
    assert json.loads(browser_of(me).get("/me/data.json").text)["games"][0]["record"]
    assert [row.user for row in standings_among(me, [])[0]] == [me]


def copy_game(game, times):
    """Everything that lists and figures read, without the log."""
    fields = {f.attname: getattr(game, f.attname) for f in Game._meta.fields if not f.unique}
    copies = Game.objects.bulk_create(Game(**fields, invite_key=new_token()) for _ in range(times))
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
    said = Message.objects.bulk_create(Message(game=c, seat=0, author=game.host) for c in copies)
    Report.objects.bulk_create(Report(message=message) for message in said)
    if connection.vendor == "postgresql":
        # Autovacuum can't see a test's rows, and a plan made for empty tables takes minutes.
        connection.cursor().execute("ANALYZE")


def test_pages_make_as_many_queries_with_1000_games_as_with_10():
    me = account(is_staff=True, is_superuser=True)
    ola = guest("Ola")
    over = finished([me, ola], DUEL)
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
    next_game.play_again(finished([host, ola], DUEL, title="Solveig’s table"), ola, "")
    people.delete_account(host)
    assert list(Game.objects.values_list("title", flat=True)) == ["Secret Partners"] * 3


def test_a_deleted_account_leaves_the_others_ratings_as_they_were():
    me = guest()
    ola = guest("Ola")
    games = [finished([me, ola], DUEL, seed=seed) for seed in range(3)]
    before = figures.ratings(figures.each_rated_game(me), None)[me.pk]
    people.delete_account(ola)
    Result.objects.update(wars=99)
    assert all(audit(game, rebuild=True).rebuilt for game in games)
    assert figures.ratings(figures.each_rated_game(me), None)[me.pk] == before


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
    assert figures.totals(me, me)[0]["seconds_waited"] == 86400
    assert figures.totals(me, ola)[0]["answers"] == 0


def test_a_substitute_inherits_no_wars():
    game = asked_to("play", after_tricks=10)
    late = guest("Ny")
    seats.give_to_person(game, ADMIN, 3, late)
    finish(game)
    totals = figures.totals(late, late)[1]
    assert totals["wars_won"] <= totals["wars"] <= 2


def test_a_seats_randomness_is_not_credited_to_whoever_took_it_over():
    me = guest()
    ola = guest("Ola")
    game = open_lobby(me, DUEL)
    lobby.sit_down(game, ola, "c0ffee")
    seats.leave(game, ola)
    story = browser_of(me).get(f"/g/{skip_to_the_end(game).code}/story/")
    assert "added randomness Former player 2" in text_of(story)


def test_a_link_to_a_moment_survives_signing_in(client):
    page = client.get(f"/g/{finished(2, DUEL).code}/replay/?at=9")
    assert page["Location"].endswith("/replay/%3Fat%3D9")


def test_a_seats_earlier_moves_and_talk_stay_with_whoever_made_them():
    me = guest("Hanna")
    twin = guest("Hanna")
    dina = guest("Dina")
    game = start([me, twin], DUEL)
    play_until(game, lambda _: game.moves.filter(seat=1).exists())
    talk.say(game, twin, "Må gå")
    seats.leave(game, twin)
    seats.give_to_person(game, ADMIN, 1, dina)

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
    assert [level.value for level in grid][:2] == [985, 990]


def test_a_newcomer_with_a_deleted_accounts_id_inherits_no_games():
    me = guest()
    ola = guest("Ola")
    newcomer = guest("Ny")
    finished([me, ola], DUEL)
    people.delete_account(ola)
    Result.objects.exclude(former=None).update(former=newcomer.pk)
    finished([me, newcomer], DUEL)
    assert {row.user: row.games for row in standings_among(me, [])[0]} == {me: 2, newcomer: 1}
