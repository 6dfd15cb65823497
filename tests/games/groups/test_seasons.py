"""The table that everyone agrees on."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Credit
from games.presenters.people.players import standing_rows
from games.rules.table import Table
from games.selectors.pairs import Pair, Played, forms_in, pairs_of
from games.selectors.standings import Totals, ranked
from games.services.groups import departures, hand_overs, settling
from games.services.people import account as accounts
from tests.support.friends import (
    deal_to,
    friends_playing,
    play_out,
    post_to,
    repeat_last_game,
    season_table,
    stored,
)
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.positions import skip_to_the_end, skip_until
from tests.support.tables import address_of, browser_of, deliver, guest, view_for

pytestmark = pytest.mark.stack


def by_hand(game, seat):
    view = view_for(game, None)
    team = view.teams[seat]
    return int(team == view.winner), view.scores[team], 1


def test_wins_come_first_then_tricks_then_fewer_games_and_the_level_share_a_place():
    totals = [(1, 9, 2), (2, 6, 2), (1, 9, 1), (1, 9, 2), (1, 10, 2), (0, 99, 1)]
    table = ranked({player: Totals(*sums) for player, sums in enumerate(totals, 1)})
    assert [row[:2] for row in table] == [(1, 2), (2, 5), (3, 3), (4, 1), (4, 4), (6, 6)]


def test_form_is_the_latest_five_games_with_the_oldest_first():
    games = [[Played(n, 1, 0, "S", place, [])] for n, place in enumerate([0, 0, 1, 1, 1, 0])]
    assert forms_in(games)[1] == (True, False, False, False, True)


def test_pairs_count_partners_and_opponents_but_not_two_who_held_one_seat():
    first = [Played(1, 1, 0, "S", 0, []), Played(1, 2, 1, "S", 0, []), Played(1, 3, 1, "S", 0, [])]
    second = [Played(2, 1, 0, "S", 1, []), Played(2, 2, 1, "H", 0, []), Played(2, 3, 2, "D", 1, [])]
    pairs = {(pair.player, pair.other): pair for pair in pairs_of([first, second])}
    assert pairs[1, 2] == Pair(1, 2, together=1, won_together=1, against=1, ahead=0, behind=1)
    assert pairs[2, 3] == Pair(2, 3, together=0, won_together=0, against=1, ahead=1, behind=0)
    assert pairs[1, 3][4:] == (1, 0, 0)


def test_five_friends_with_three_bots_all_see_the_same_table_and_their_standings():
    group, game, people = friends_playing(5, Table(decks=1))
    play_out(game)
    expected = {person.name: by_hand(game, seat) for seat, person in enumerate(people)}
    assert season_table(group) == expected
    pages = (text_of(browser_of(person).get(group.get_absolute_url())) for person in people)
    assert len({re.search("Season 1.*How it is counted", page)[0] for page in pages}) == 1
    rows = standing_rows(people[0])
    assert {row.name: row.totals for row in rows} == expected


def test_leaving_erases_no_win_and_spares_no_loss():
    group, game, people = friends_playing(4)
    skip_until(game, lambda state: len(state.tricks) == 4)
    departures.leave(group, people[1])
    substitute = guest("Per")
    hand_overs.take_seat(offer(game, people[0], 2), substitute)
    play_out(game)
    expected = {person.name: by_hand(game, seat) for seat, person in enumerate(people)}
    expected["Per"] = expected["Åse"]
    assert season_table(group) == expected
    for viewer in (people[0], people[1]):
        rows = standing_rows(viewer)
        assert {row.name: row.totals for row in rows} == expected
    assert browser_of(substitute).get(group.get_absolute_url()).status_code == 404


def test_a_season_ends_after_its_games_names_its_champion_and_stays(smtp):
    group, game, people = friends_playing()
    post_to(group, people[0], "season_length", games=2)
    play_out(game)
    play_out(deal_to(group, people))
    table = season_table(group)
    champions = [name for name, figures in table.items() if figures == max(table.values())]
    deliver()
    mail = next(m for m in smtp.to(address_of(people[1])) if m.subject.startswith("The season"))
    browser = browser_of(people[1])
    title = re.search(r"🏆 (.*?season 1!)", text_of(browser.get(group.get_absolute_url())))[1]
    assert [name for name in table if name in title] == champions
    assert title in mail.text
    play_out(deal_to(group, people))
    assert "Season 2 1 of 2 games" in text_of(browser.get(group.get_absolute_url()))
    assert f"Season 1 🏆 {champions[0]}" in text_of(browser.get(f"/groups/{group.code}/seasons/"))
    past = text_of(browser.get(f"/groups/{group.code}/seasons/1/"))
    assert (title in past, "My rivals" in past) == (True, True)


def test_a_season_ends_on_its_date_and_a_game_that_ends_later_is_in_the_next(clock):
    group, game, people = friends_playing()
    play_out(game)
    post_to(group, people[0], "season_length", games=1, last_day="2027-01-12")
    second = deal_to(group, people)
    settling.settle_groups()
    assert "Ends 12 Jan 2027" in text_of(browser_of(people[1]).get(group.get_absolute_url()))
    clock.shift(timedelta(days=2))
    play_out(second)
    assert list(group.seasons.order_by("number").values_list("games", flat=True)) == [1, 1]
    assert stored(group).season_ends_at is None


def test_a_seasons_date_ends_it_with_no_game_or_page_view(clock):
    group, game, people = friends_playing()
    play_out(game)
    post_to(group, people[0], "season_length", games=10, last_day="2027-01-11")
    clock.shift(timedelta(days=1))
    settling.settle_groups()
    assert group.seasons.get().ended_at == timezone.now()


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"games": 0}, "greater than or equal to 1"),
        ({"games": 101}, "less than or equal to 100"),
        ({"games": 5, "last_day": "2001-01-01"}, "from today to two years"),
        ({"games": 5, "last_day": "9999-12-31"}, "from today to two years"),
    ],
)
def test_a_bad_length_is_refused_with_the_reason(form, reason):
    group, _game, people = friends_playing()
    assert reason in text_of(post_to(group, people[0], "season_length", **form))
    assert stored(group).season_games == 10


def test_a_game_counts_once_also_if_its_player_is_deleted_before_or_after():
    group, game, people = friends_playing()
    skip_to_the_end(game)
    accounts.delete_account(people[2])
    settling.settle_groups()
    accounts.delete_account(people[1])
    settling.settle_groups()
    assert season_table(group) == {"Kari": by_hand(game, 0), "Former member": by_hand(game, 1)}


def test_the_groups_page_makes_as_many_queries_with_a_thousand_games_as_with_ten():
    def queries(games):
        group, game, people = friends_playing()
        play_out(game)
        repeat_last_game(group, games - 1, season_games=100)
        deal_to(group, people)
        browser = browser_of(people[0])
        browser.get("/rules/")
        with CaptureQueriesContext(connection) as made:
            assert f"Game {games + 1}" in text_of(browser.get(group.get_absolute_url()))
        return len(made)

    assert queries(10) == queries(1000)


def test_a_backlog_is_counted_a_part_at_a_time_and_the_oldest_first(monkeypatch):
    monkeypatch.setattr(settling, "GAMES_A_RUN", 1)
    games = [skip_to_the_end(friends_playing(2, Table("SH", 1, 1))[1]) for _ in range(2)]
    for counted in ([True, False], [True, True]):
        settling.settle_groups()
        assert [game.credits.exists() for game in games] == counted


def test_a_long_table_shows_its_top_and_my_own_row_until_all_are_asked_for():
    group, game, (kari, _ola, _ase) = friends_playing()
    play_out(game)
    mine = Credit.objects.get(member__user=kari)
    for number in range(25):
        member = group.members.create(user=guest(f"Vinner {number}"))
        Credit.objects.create(
            season=mine.season, game=game, member=member, seat=0, team="S", place=0, tricks=99
        )

    def names(**query):
        page = browser_of(kari).get(group.get_absolute_url(), query)
        return re.findall(r'<th scope="row">.*?<bdi>(.*?)</bdi>', page.text, re.S)

    assert names()[20:] == ["Kari"]
    assert len(names(all=1)) == 28
