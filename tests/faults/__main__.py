"""`./test faults [GAMES] [sqlite]`: the long run. It ends within half an hour."""

import sys
import tempfile
from contextlib import ExitStack

from tests.support.mailbox import MailServer
from tests.support.site import Site
from tests.support.stack import real_stack

from .run import FaultRun

games = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 200)
with ExitStack() as stack:
    smtp = MailServer().start()
    stack.callback(smtp.stop)
    settings = {"EMAIL_URL": smtp.url}
    servers = {}
    if "sqlite" not in sys.argv:
        postgres, broker = stack.enter_context(real_stack(durable=True))
        settings |= {"DATABASE_URL": postgres.url, "REDIS_URL": broker.url, "WEB_WORKERS": "2"}
        servers = {"Redis": broker, "PostgreSQL": postgres}
    site = Site(stack.enter_context(tempfile.TemporaryDirectory()), **settings)
    stack.callback(site.kill)
    run = FaultRun(site, smtp, servers, games=games, seconds=1500, pause=10, absent_share=0.05)
    counts, broken = run.run()
    if broken["server errors"] or broken["deadlocks"]:
        print(site.log)
for what, count in [*sorted(counts.items()), *broken.items()]:
    print(f"{count:7} {what}")
sys.exit(any(broken.values()))
