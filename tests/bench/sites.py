"""Serving a site to be measured, and reporting on it."""

import os
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

from tests.support.site import ROOT, Site
from tests.support.stack import new_database, real_stack

LAST_RELEASE = "2e3def5"


def serve(stack, database, stored_games):
    return stocked_site(stack, database, stored_games).start()


def serve_last_release(stack, database, stored_games):
    """The release that the targets are set against, from git, with the one package that we lack."""
    code = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", code], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-qq", "--no-deps", "--target", code]
    subprocess.run([*pip, "openskill==6.2.0"], check=True)
    return stocked_site(stack, database, stored_games, code).start()


def stocked_site(stack, database, stored_games, code=ROOT, **settings):
    site = empty_site(stack, database, code, **settings)
    site.call("tests.bench.inside:store_games", stored_games)
    if code == ROOT:
        site.run("backup", "--daily")  # or the site would make it while it is measured
    return site


def empty_site(stack, database, code=ROOT, **settings):
    settings |= {"DJANGO_SETTINGS_MODULE": "tests.bench.settings", "PYTHONPATH": str(code)}
    if database == "postgres":
        postgres, broker = stack.enter_context(real_stack(durable=True))
        settings |= {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": broker.url}
        settings |= {"WEB_WORKERS": "2"}
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    # Notices are written with each move, but none falls due while it is measured.
    site = Site(folder, [sys.executable, code / "manage.py"], **{"NOTICE_DELAY": "3600"} | settings)
    stack.callback(site.kill)
    site.run("migrate")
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


def usage(site, parts=("web",)):
    """These parts' resident megabytes, and the seconds of CPU that they have used."""
    leaders = {site.processes[part].pid for part in parts}
    pages = ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[3]) in leaders:
                pages = pages + int(fields[21])
                ticks = ticks + int(fields[11]) + int(fields[12])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6, ticks / os.sysconf("SC_CLK_TCK")
