"""Whether memory stays flat: every kind of page, while games are played, told and analysed.

`./test bench soak [sqlite|postgres] [REQUESTS]`
"""

import asyncio
from collections import Counter
from contextlib import ExitStack, aclosing
from itertools import cycle

import psutil
import requests

from tests.support.mailbox import MailServer

from .client import Connection, events
from .sites import games_on, report, stocked_site

REQUESTS = 30_000
WARM_UP_REQUESTS = 5000
PAGES_A_MOVE = 10
GAMES_AT_ONCE = 2
MOVES_A_GAME = 120  # at least, of those that take a form
LOOKS = 6  # at the memory


def main(*words):
    database = "postgres" if "postgres" in words else "sqlite"
    count = next((int(word) for word in words if word.isdecimal()), REQUESTS)
    with ExitStack() as stack:
        smtp = MailServer().start()
        stack.callback(smtp.stop)
        site = stocked_site(stack, database, 100, EMAIL_URL=smtp.url, NOTICE_DELAY="0")
        paths, session = site.call("tests.support.tour:every_page")
        games = games_on(site, (WARM_UP_REQUESTS + count) // PAGES_A_MOVE // MOVES_A_GAME + 1)
        # The streams among them never end. The players open theirs.
        paths = [path for path in paths if not path.endswith("/events/")]
        visitors = Visitors(site.start(), paths, session, games)
        sizes = asyncio.run(_soak(site, visitors, count))
        log = site.log
    print(f"{database}: {count} requests after {WARM_UP_REQUESTS} to warm up")
    print(f"  {len(paths)} paths, {visitors.moves} moves, {len(smtp.mails)} mails")
    print(f"  statuses: {dict(visitors.statuses.most_common())}")
    for part in site.parts:
        megabytes = [size[part] for size in sizes]
        steps = " ".join(f"{size:.1f}" for size in megabytes)
        report(part, f"{megabytes[-1] - megabytes[0]:+.1f} MB ({steps})", "at most 10 MB")
    assert "Traceback" not in log, log


async def _soak(site, visitors, count):
    sizes = []
    for look in range(LOOKS + 1):
        while visitors.statuses.total() < WARM_UP_REQUESTS + count * look // LOOKS:
            await visitors.take_a_step()
        sizes.append({part: _megabytes(process.pid) for part, process in site.processes.items()})
    return sizes


def _megabytes(pid):
    """Resident, with the web server's workers. An analysis is a process that comes and goes."""
    process = psutil.Process(pid)
    lasting = [child for child in process.children() if child.cmdline() == process.cmdline()]
    return sum(each.memory_info().rss for each in [process, *lasting]) / 1e6


class Visitors:
    """Players who move and talk, tabs that follow them, and people who look at every page."""

    def __init__(self, site, paths, session, games):
        self.site = site
        self.statuses = Counter()
        self.moves = 0
        self._playing = Connection(site)
        self._browsing = Connection(site)
        self._pages = cycle(_round_of(site, paths, session))
        self._steps = _steps_of(games)

    async def take_a_step(self):
        await asyncio.gather(self._play(*next(self._steps)), self._browse())

    async def _play(self, game, step):
        seat, _form = game["script"][step]
        path, session = game["path"], game["sessions"][seat]
        neighbour = game["sessions"][seat - 1]
        self.moves += 1
        async with aclosing(events(self.site, path + "events/", neighbour)) as stream:
            await anext(stream)
            self.statuses["stream"] += 1
            await self._playing.move(game, step)
            self.statuses[200] += 1
        poll = f"{path}poll/?since={game['moves_before'][step]}"
        await self._ask(self._playing, poll, neighbour, htmx=True)
        if step % 5 == 0:
            said = {"text": f"Trekk nummer {self.moves}!"}
            await self._ask(self._playing, path + "say/", session, said, htmx=True)

    async def _browse(self):
        for _ in range(PAGES_A_MOVE):
            await self._ask(self._browsing, *next(self._pages))

    async def _ask(self, connection, *request, **options):
        _seconds, status, _version = await connection.ask(*request, **options)
        assert status != 500, request
        self.statuses[status] += 1


def _round_of(site, paths, session):
    """Every path signed in and signed out, and then more often those that draw a page."""

    def draws_a_page(path):
        cookies = {"partners_session": session}
        answer = requests.get(site.url + path, cookies=cookies, allow_redirects=False, timeout=60)
        return answer.status_code == 200

    looks = [(path, reader) for reader in (session, "") for path in paths]
    return looks + [(path, session) for path in filter(draws_a_page, paths)] * 4


def _steps_of(games):
    for first in range(0, len(games), GAMES_AT_ONCE):
        together = games[first : first + GAMES_AT_ONCE]
        for step in range(max(len(game["script"]) for game in together)):
            yield from ((game, step) for game in together if step < len(game["script"]))
