"""What the size benchmark does in the site's own process."""

import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat, timeit

from config.ops import backup
from config.ops.restore import restore
from games.models import Game, Message
from tests.support.tables import browser_of

from .inside import store_games


def measure(games, messages, only):
    """The same people have played all the games, and one has written all the messages."""
    store_games(games)
    game = Game.objects.earliest("pk")
    Message.objects.bulk_create(
        Message(game=game, seat=0, author=game.host, text=f"Hei {n}") for n in range(messages)
    )
    browser = browser_of(game.host)
    pages = {
        "The table, with its chat": game.get_absolute_url(),
        "The whole chat": f"{game.get_absolute_url()}chat/",
        "My games": "/games/",
        "History": "/history/",
        "A player's page": f"/players/{game.host.code}/",
        "Standings": "/standings/",
        "Download my data": "/me/data.json",
    }
    assert f">{games + 1}<" in browser.get("/standings/").text.replace(",", "")
    works = {name: partial(_fetch, browser, path) for name, path in pages.items()}
    works["Backup"] = partial(backup.write, Path("site.zip"))
    works["Restore"] = partial(restore, Path("site.zip"), overwrite=True, report=lambda line: None)
    chosen = [name for name in works if not only or any(word in name for word in only)]
    return {name: _time_and_peak(works[name]) for name in chosen}


def _fetch(browser, path):
    answer = browser.get(path)
    assert answer.status_code == 200, path
    deque(answer, maxlen=0)


def _time_and_peak(work):
    """The first run warms the caches. Tracing is slow, so the run that is weighed is not timed."""
    is_quick = timeit(work, number=1) < 1
    seconds = median(repeat(work, number=1, repeat=15 if is_quick else 1))
    tracemalloc.start()
    work()
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak
