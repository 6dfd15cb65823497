"""`./test bench group`: a group's page with 1,000 games, against the same with 10."""

from statistics import median
from time import perf_counter

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models.group import LONGEST_SEASON, USUAL_SEASON
from games.rules.table import Table
from tests.support.friends import friends_playing, play_out, repeat_last_game
from tests.support.tables import browser_of

ROUNDS = 300


def main():
    pages = {
        "10 games": _page(10, USUAL_SEASON),
        "1,000 games, in usual seasons": _page(1000, USUAL_SEASON),
        "1,000 games, in the longest seasons": _page(1000, LONGEST_SEASON),
    }
    seconds = {name: [] for name in pages}
    # In turns, so that a busy moment falls on all alike.
    for _ in range(ROUNDS):
        for name, fetch in pages.items():
            began = perf_counter()
            fetch()
            seconds[name].append(perf_counter() - began)
    base = median(seconds["10 games"])
    for name, fetch in pages.items():
        with CaptureQueriesContext(connection) as queries:
            fetch()
        took = median(seconds[name])
        print(f"{name}: {took * 1000:.1f} ms, {took / base:.2f}×, {len(queries)} queries")


def _page(games, season_games):
    group, game, people = friends_playing(8, Table())
    play_out(game)
    repeat_last_game(group, games - 1, season_games)
    browser = browser_of(people[1])

    def fetch():
        assert browser.get(group.get_absolute_url()).status_code == 200

    return fetch
