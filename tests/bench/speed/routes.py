"""Every route, as the host of a group gets it on a new site, a usual one and a large one."""

import asyncio
from statistics import median
from typing import NamedTuple

from tests.bench.client import Connection

ROUNDS = 21
ROUNDS_OF_A_FILE = 5  # "Download my data" allows ten an hour
SLOWEST_SHOWN = 5  # of the kinds that have no target
MOST_AGAINST_BARE = 5
MOST_GROWTH = 1.5


class Row(NamedTuple):
    name: str
    kind: str
    bare: float
    seconds: list[float]  # on each site

    @property
    def against_bare(self):
        return self.seconds[1] / self.bare

    @property
    def growth(self):
        return self.seconds[2] / self.seconds[1]

    @property
    def misses(self):
        is_slow = self.kind == "player's page" and self.against_bare > MOST_AGAINST_BARE
        return is_slow or (self.kind.endswith("page") and self.growth > MOST_GROWTH)

    def __str__(self):
        times = "".join(f"{seconds * 1000:9.1f}" for seconds in self.seconds)
        ratios = f"{self.against_bare:8.1f} ×{self.growth:8.2f} ×"
        return f"  {self.name:48}{times}{ratios}{'  missed' * self.misses}"


def measure(sites, stocks, names):
    rows = asyncio.run(_time_all(sites, stocks, names))
    # A route's own few bare pages vary twofold, with which core the last request woke.
    bare = median(row.bare for row in rows)
    rows = [row._replace(bare=bare) for row in rows]
    print(f"  The bare page takes {bare * 1000:.1f} ms.")
    print(f"  {'ms':48}{'new':>9}{'usual':>9}{'ten times':>10}{'to bare':>9}{'growth':>10}")
    for kind in sorted({row.kind for row in rows}):
        chosen = sorted((row for row in rows if row.kind == kind), key=lambda row: -row.seconds[1])
        print(f"{kind}: {len(chosen)}, of which {sum(row.misses for row in chosen)} miss a target")
        print(*chosen[: None if kind.endswith("page") else SLOWEST_SHOWN], sep="\n")
    print(f"Targets: {MOST_AGAINST_BARE} × for a player's page, and a growth of {MOST_GROWTH} ×.")
    print("With no address to try:", ", ".join(stocks[0]["unreached"]) or "none")


async def _time_all(sites, stocks, names):
    links = [Connection(site) for site in sites]
    rows = []
    for same in zip(*(stock["requests"] for stock in stocks), strict=True):
        name, state, _path, form = same[0]
        title = f"{name} ({state})" if state else name
        if not names or any(word in title for word in names):
            requests = [
                (path if form is None else f"{path}?undone", stock["session"], form)
                for (_name, _state, path, _form), stock in zip(same, stocks, strict=True)
            ]
            async with asyncio.timeout(120):
                rows.append(await _time_one(title, links, requests))
    for link in links:
        link.close()
    return [row for row in rows if row]


async def _time_one(title, links, requests):
    """The sites take turns with the bare page, so that a busy moment falls on all alike."""
    if requests[0][0].endswith("/events/"):
        return None  # a stream has no end, and `./test bench live` measures those
    for link, request in zip(links, requests, strict=True):
        _seconds, status, _version = await link.ask(*request)
        assert status != 500, request
    kind = _kind_of(title, request, status, link.headers.get("content-type", ""))
    if not kind:
        return None
    bare, times = [], [[] for _ in links]
    for _ in range(ROUNDS if kind.endswith("page") else ROUNDS_OF_A_FILE):
        bare.append(await links[1].time("/bare/", requests[1][1]))
        for link, request, own in zip(links, requests, times, strict=True):
            own.append((await link.ask(*request))[0])
    return Row(title, kind, median(bare), list(map(median, times)))


def _kind_of(title, request, status, content_type):
    _path, _session, form = request
    if form is not None:
        return "form, undone"
    if status != 200:
        return None if status == 405 else "redirect or refusal"
    if not content_type.startswith("text/html"):
        return "file or picture"
    return "admin's page" if title.startswith("admin:") else "player's page"
