"""What grows with use, at one size and at ten times that: its time, and its peak of memory."""

import tempfile

from tests.support.site import Site

from .sites import report

GAMES = 200
MESSAGES = 5000
COUNTS = ("A player's page", "Standings")


def main(*only):
    """Measure everything, or only the work whose name has one of these words."""
    small, large = (_measure(GAMES * times, MESSAGES * times, only) for times in (1, 10))
    print(f"SQLite, from {GAMES} games and {MESSAGES} messages to ten times as many")
    for work, (seconds, peak) in small.items():
        more_seconds, more_peak = large[work]
        time = f"{more_seconds / seconds:.1f} × ({more_seconds:.2f} s)"
        memory = f"{more_peak / peak:.2f} × ({more_peak / 1e6:.1f} MB)"
        most = 1.5 if work in COUNTS else 12
        report(work, f"{time}, {memory}", f"{most} × the time, 1.5 × the memory")


def _measure(games, messages, only):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate")
        site.run("collectstatic", "--no-input")
        return site.call("tests.bench.growth:measure", games, messages, only)
