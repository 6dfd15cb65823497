"""The table while a game is played, and the site at rest afterwards."""

import asyncio
import random
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from urllib.parse import urlencode

from tests.bench.client import Connection, progress_at
from tests.bench.sites import allow_open_files, games_on, p95, ratio, report, serve, usage
from tests.support.pages import Player, play_on
from tests.support.site import Site

TABS = 1000
POLL_SECONDS = 2
MOVES_A_SECOND = 5


def measure(database):
    with ExitStack() as stack:
        site = serve(stack, database, 100)
        for part in (whole_games, late_moves, polling_tabs):
            asyncio.run(part(site))
    if database == "sqlite":
        at_rest()


async def whole_games(site):
    """Four games of eight, with every kind of request made after each move."""
    link = Connection(site)
    spare, *games = games_on(site, 5)
    times = defaultdict(list)
    for number, game in enumerate(games):
        htmx = number % 2 == 0
        for step, (seat, form) in enumerate(game["script"]):
            me, neighbour = game["sessions"][seat], game["sessions"][seat - 1]
            # After each move the first to look reads the table, and the others reuse that.
            first = await link.time(game["path"], neighbour)
            page, _status, version = await link.ask(game["path"], me)
            if "roll" in form:
                times["war page"].append(page)
                times["first war page"].extend([first] * (not htmx))
            times["bare page"].append(await link.time("/bare/", me))
            times["poll"].append(await link.time(f"{game['path']}poll/?v={version}", me))
            times["move" if htmx else "plain move"].append(await link.move(game, step, htmx))
            times["bare post"].append(await link.time(f"/bare/{spare['pk']}/", me, {"text": "x"}))
    for title, work, floor, target in (
        ("Table page in mid-war", "war page", "bare page", "4 ×"),
        ("… for the first to look after a move", "first war page", "bare page", "none"),
        ("A move, answered with the table", "move", "bare post", "4 ×"),
        ("A move, answered with a redirect", "plain move", "bare post", "4 ×"),
        ("A poll with nothing new", "poll", "bare page", "0.6 ×"),
    ):
        report(title, ratio(times[work], times[floor]), target)
    link.close()


async def late_moves(site):
    """Two equal games, one of them far ahead, move in turn."""
    link = Connection(site)
    (late,) = games_on(site, 1, 32)
    (early,) = games_on(site, 1, 32)
    steps = len(late["script"])
    for step in range(steps - 120):
        await link.move(late, step)
    pairs = [
        (await link.move(late, steps - 120 + n), await link.move(early, n)) for n in range(120)
    ]
    report("A late move at 32 seats against an early", ratio(*zip(*pairs, strict=True)), "1.5 ×")
    link.close()


async def polling_tabs(site, seconds=30):
    """The fallback, as when Redis is down. `live` measures tabs that have their streams."""
    allow_open_files()
    games = games_on(site, TABS // 8)
    times = []
    errors = []
    start = time.monotonic() + 2 * POLL_SECONDS

    async def tab(game, session, chance):
        link = Connection(site)
        version = game["version"]
        await asyncio.sleep(chance.uniform(0, POLL_SECONDS))
        while time.monotonic() < start + seconds:
            query = urlencode({"v": version} | progress_at(game, int(version) - game["version"]))
            took, status, new = await link.ask(f"{game['path']}poll/?{query}", session, htmx=True)
            version = new or version
            if status not in (200, 204):
                errors.append(status)
            if time.monotonic() > start:
                times.append(took)
            await asyncio.sleep(POLL_SECONDS)
        link.close()

    async def moves():
        link = Connection(site)
        for made in range(seconds * MOVES_A_SECOND):
            await asyncio.sleep(start + made / MOVES_A_SECOND - time.monotonic())
            times.append(await link.move(games[made % len(games)], made // len(games)))
        link.close()

    chance = random.Random(1)
    await asyncio.gather(moves(), *(tab(g, s, chance) for g in games for s in g["sessions"]))
    figure = f"p95 {p95(times)}, {len(errors)} errors in {len(times)}"
    report(f"{TABS} polling tabs, {MOVES_A_SECOND} moves a second", figure, "100 ms, no errors")


def at_rest(seconds=30):
    """A default site, after it has served a game with bots and mail."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder).start()
        try:
            play_on([Player(link) for link in site.demo(1)])
            time.sleep(5)
            before = usage(site)[1]
            time.sleep(seconds)
            megabytes, cpu = usage(site)
        finally:
            site.kill()
    figure = f"{megabytes:.0f} MB resident, {(cpu - before) / seconds:.1%} of a core"
    report("The embedded default at rest", figure, "150 MB, 1%")
