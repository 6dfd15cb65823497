"""How long everything takes, side by side with bare Django on the same server and database.

`./test bench speed [sqlite|postgres] [routes|commands|play|phone] [NAME…]`

Names choose routes or commands by a part of theirs.
"""

from contextlib import ExitStack

from tests.bench.sites import empty_site

from . import commands, phone, play, routes

DATABASES = ("sqlite", "postgres")
PARTS = ("routes", "commands", "play", "phone")
# Finished games, members, and messages in each of three games.
SIZES = {"new": (1, 8, 0), "usual": (50, 10, 200), "ten times": (500, 100, 2000)}


def main(*words):
    parts = [part for part in PARTS if part in words] or PARTS
    names = [word for word in words if word not in DATABASES + PARTS]
    for database in [word for word in DATABASES if word in words] or DATABASES:
        print(f"\n{database}")
        if "routes" in parts or "commands" in parts:
            with ExitStack() as stack:
                sites = [empty_site(stack, database) for _ in SIZES]
                stocks = [
                    site.call("tests.bench.stock:stock", *size)
                    for site, size in zip(sites, SIZES.values(), strict=True)
                ]
                for site in sites:
                    site.run("backup", "--daily")  # or it would be made while they are measured
                starts = list(map(commands.time_the_start, sites))
                if "routes" in parts:
                    routes.measure(sites, stocks, names)
                if "commands" in parts:
                    commands.measure(sites, starts, names)
        if "play" in parts:
            play.measure(database)
        if "phone" in parts:
            phone.measure(database)
