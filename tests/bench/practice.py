"""How long a friends' table waits for its bots, at rest and while 120 practice games play."""

import tempfile
from contextlib import ExitStack
from itertools import count

from tests.support.pages import Player, play_on
from tests.support.site import Site
from tests.support.stack import new_database, real_stack

from .sites import p95, ratio, report

PRACTICE_GAMES = 120
TABLES = 3
MOVES_A_TABLE = 12


def main(database="sqlite"):
    with ExitStack() as stack:
        settings = {}
        if database == "postgres":
            postgres, broker = stack.enter_context(real_stack(durable=True))
            settings = {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": broker.url}
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), **settings)
        stack.callback(site.kill)
        site.start().wait_for_a_sweep()
        play_with_bots(site)  # the first bot to think loads its network
        usual = play_with_bots(site)
        site.call("tests.bench.practice_inside:start_practice", PRACTICE_GAMES)
        crowded = play_with_bots(site)
        running = site.call("tests.bench.practice_inside:practice_still_running")
    print(f"{database}, with {running} of {PRACTICE_GAMES} practice games running at the end")
    for work in usual:
        figure = f"{ratio(crowded[work], usual[work])}, p95 {p95(crowded[work])}"
        report(work, figure, "2 ×")


def play_with_bots(site):
    """Play some tables of one person and seven bots, and give the bots' times."""
    for _table in range(TABLES):
        moves = count()
        play_on([Player(site.demo(1)[0])], lambda form, moves=moves: next(moves) == MOVES_A_TABLE)
    return site.call("tests.bench.practice_inside:times_of_bots", TABLES)
