"""Every command, on a new site, a usual one and a large one."""

from time import perf_counter

from config.cli import MAIN_COMMANDS

# Any other command serves, or asks questions, so it is timed until it has printed its help.
ARGUMENTS = {
    "doctor": [],
    "audit": [],
    "backup": ["site.zip"],
    "restore": ["site.zip", "--overwrite"],
    "demo": ["--humans", 8],
    "referee": ["record.json"],
    "botmatch": ["--games", 20],
}


def time_the_start(site):
    return _seconds(site.start)


def measure(sites, starts, names):
    print(f"{'commands, in seconds':50}{'new':>9}{'usual':>9}{'ten times':>10}")
    for site in sites:
        (site.folder / "record.json").write_text(site.call("tests.bench.stock:a_record"))
    _report("serve, until it answers", starts)
    for name in sorted(MAIN_COMMANDS):
        if not names or any(word in name for word in names):
            arguments = ARGUMENTS.get(name, ["--help"])
            times = [_seconds(site.run, name, *arguments) for site in sites]
            _report(name if name in ARGUMENTS else f"{name} --help", times)


def _seconds(work, *arguments):
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def _report(name, times):
    print(f"  {name:48}" + "".join(f"{seconds:9.1f}" for seconds in times), flush=True)
