"""How late a timeout and its turn mail are while 100 practice games play on autopilot."""

import tempfile
from contextlib import ExitStack

from tests.support.mailbox import MailServer
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.stack import new_database, real_stack

from .sites import report

GAMES = 100
TIMEOUTS = 10


def main(database="sqlite"):
    with ExitStack() as stack:
        smtp = MailServer().start()
        stack.callback(smtp.stop)
        settings = {"EMAIL_URL": smtp.url}
        if database == "postgres":
            postgres, broker = stack.enter_context(real_stack(durable=True))
            settings |= {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": broker.url}
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), **settings)
        stack.callback(site.kill)
        site.run("migrate")
        site.call("tests.bench.inside:put_on_autopilot", GAMES, TIMEOUTS)
        site.start().wait_for_a_sweep()
        timeouts = site.call("tests.bench.inside:time_the_timeouts")
        eventually(lambda: len(smtp.mails) >= TIMEOUTS, 300)
        mails, running = site.call("tests.bench.inside:lateness_of_mail")
    print(f"{database}, with {running} of {GAMES} games still on autopilot at the end")
    for work, seconds in (("timeout", timeouts), ("turn mail", mails)):
        report(f"The latest {work} of {len(seconds)}", f"{max(seconds):.2f} s", "2 s")
