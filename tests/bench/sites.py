"""Serving a site to be measured, and reporting on it."""

import os
import resource
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

from tests.support.site import ROOT, Site
from tests.support.stack import new_database, real_stack


def serve(stack, database, stored_games):
    return stocked_site(stack, database, stored_games).start()


def stocked_site(stack, database, stored_games, **settings):
    settings |= {"DJANGO_SETTINGS_MODULE": "tests.bench.settings", "PYTHONPATH": str(ROOT)}
    if database == "postgres":
        postgres, broker = stack.enter_context(real_stack(durable=True))
        settings |= {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": broker.url}
        settings |= {"WEB_WORKERS": "2"}
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    # Notices are written with each move, but none falls due while it is measured.
    site = Site(folder, **{"NOTICE_DELAY": "3600"} | settings)
    stack.callback(site.kill)
    site.run("migrate")
    site.call("tests.bench.inside:store_games", stored_games)
    return site


def games_on(site, *arguments):
    return site.call("tests.bench.inside:scripted_games", *arguments)


def report(work, figure, target):
    print(f"  {work:42} {figure:52} target: {target}", flush=True)


def p95(times):
    return f"{quantiles(times, n=20, method='inclusive')[-1] * 1000:.0f} ms"


def ratio(times, floor):
    took = median(times) * 1000
    bare = median(floor) * 1000
    return f"{took / bare:.2f} × ({took:.2f} / {bare:.2f} ms)"


def allow_open_files():
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def usage(site):
    """The web processes' resident megabytes, and the seconds of CPU that they have used."""
    pages = ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[3]) == site.processes["web"].pid:
                pages = pages + int(fields[21])
                ticks = ticks + int(fields[11]) + int(fields[12])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6, ticks / os.sysconf("SC_CLK_TCK")
