"""How soon open tabs learn of a move, and what it costs to keep them open.

`./test bench live [sqlite|postgres] [cpu|page|idle|busy] [quick]`
"""

import asyncio
import gc
import time
from contextlib import ExitStack
from statistics import median

from .client import Connection
from .live_page import another_page
from .sites import allow_open_files, games_on, p95, ratio, report, serve, serve_last_release, usage
from .tabs import errors_of, open_tabs

PARTS = {"cpu", "page", "idle", "busy"}
SEATS = 8
IDLE_TABS = 1000
BUSY_TABS = 5000
MOVES_A_SECOND = 10
# At least two heartbeats.
SECONDS = 40
MEAN_STREAM_SECONDS = 510
STEPS_A_GAME = 6
# A tab that is without the table this long after the last move counts as an error.
LATE_SECONDS = 5
MOVES_TO_WARM_UP = 10
MOVES_WEIGHED = 100
REST_SECONDS = 0.4


def main(*words):
    databases = [word for word in ("sqlite", "postgres") if word in words]
    parts = PARTS & set(words) or PARTS
    share = 0.25 if "quick" in words else 1
    allow_open_files()
    for database in databases or ("sqlite", "postgres"):
        print(f"\n{database}")
        with ExitStack() as stack:
            site = serve(stack, database, 1000)
            if parts & {"cpu", "page"}:
                with ExitStack() as inner:
                    both = site, serve_last_release(inner, database, 1000)
                    if "cpu" in parts:
                        asyncio.run(cpu_of_a_move(both, share))
                    if "page" in parts:
                        another_page(both, share)
            if not parts & {"idle", "busy"}:
                continue
            tabs = max(IDLE_TABS, int(BUSY_TABS * share) if "busy" in parts else 0)
            games = games_on(site, tabs // SEATS, SEATS, STEPS_A_GAME)
            if "idle" in parts:
                asyncio.run(idle_tabs(site, games[: IDLE_TABS // SEATS], SECONDS * share))
            if "busy" in parts:
                asyncio.run(busy_tabs(site, games, SECONDS * share))


async def cpu_of_a_move(sites, share):
    """Both sites play the same game, a move each in turn, with a tab open at every seat."""
    games = [games_on(site, 1)[0] for site in sites]
    moves = int(MOVES_WEIGHED * share)
    seconds = [0, 0]
    async with open_tabs(sites[0], games[:1]) as (now,), open_tabs(sites[1], games[1:]) as (then,):
        for step in range(MOVES_TO_WARM_UP + moves):
            for side, (site, game, tabs) in enumerate(zip(sites, games, (now, then), strict=True)):
                before = usage(site, site.processes)[1]
                seat, form = game["script"][step]
                await tabs[seat].move(form)
                await asyncio.sleep(REST_SECONDS)
                assert {tab.version for tab in tabs} == {game["version"] + step + 1}
                if step >= MOVES_TO_WARM_UP:
                    seconds[side] += usage(site, site.processes)[1] - before
    each = [[spent / moves] for spent in seconds]
    report("CPU of a move, against the last release", ratio(*each), "0.5 ×")
    fetches = (sum(tab.fetches - 1 for tab in tabs) / (step + 1) for tabs in (now, then))
    report("… fetches a move", "{:.1f}, against {:.1f}".format(*fetches), "none")


async def idle_tabs(site, games, seconds):
    await warm_up(site, games[0])
    megabytes_before, cpu_before = usage(site)
    async with open_tabs(site, games) as tables:
        cpu_opened = usage(site)[1]
        await asyncio.sleep(seconds)
        megabytes, cpu = usage(site)
    # A stream is opened anew every few minutes, which the time measured is too short to see.
    core = (cpu - cpu_opened) / seconds + (cpu_opened - cpu_before) / MEAN_STREAM_SECONDS
    more = megabytes - megabytes_before
    figure = f"{core:.1%} of a core, {more:.0f} MB more, {len(errors_of(tables))} errors"
    report(f"{len(games) * SEATS} idle tabs", figure, "5%, 50 MB")


async def warm_up(site, game):
    """Have every thread load what it needs, which is no cost of the tabs."""
    links = [Connection(site) for _ in range(16)]
    for _ in range(3):
        await asyncio.gather(*(link.time(game["path"], game["sessions"][0]) for link in links))
    for link in links:
        link.close()


async def busy_tabs(site, games, seconds):
    """The games move in turn. A time is from the sending of a move until a tab has the table."""
    await warm_up(site, games[0])
    async with open_tabs(site, games) as tables:
        gc.freeze()  # or this process's own pauses would be measured
        began = time.perf_counter() + 1
        cpu_before = usage(site)[1]

        async def move(number):
            await asyncio.sleep(began + number / MOVES_A_SECOND - time.perf_counter())
            step, place = divmod(number, len(games))
            seat, form = games[place]["script"][step]
            sent_at = time.perf_counter()
            await tables[place][seat].move(form)
            version = games[place]["version"] + step + 1
            return [(tab, version, sent_at) for tab in tables[place] if tab.seat != seat]

        moves = await asyncio.gather(*map(move, range(int(seconds * MOVES_A_SECOND))))
        core = (usage(site)[1] - cpu_before) / (time.perf_counter() - began)
        await asyncio.sleep(LATE_SECONDS)
    owed = [debt for move in moves for debt in move]
    times = [tab.has_since[v] - sent_at for tab, v, sent_at in owed if v in tab.has_since]
    errors = len(errors_of(tables)) + len(owed) - len(times)
    work = f"{len(games) * SEATS} tabs, {MOVES_A_SECOND} moves a second"
    report(work, f"p95 {p95(times)}, {errors} errors in {len(owed)}", "150 ms, no errors")
    figure = f"{median(times) * 1000:.0f} ms, {core:.0%} of a core"
    report("… the median, and the web's load", figure, "none")
