"""`./test faults [GAMES]`: the long run, on the real stack. It ends within half an hour."""

import sys
import tempfile

from tests.support.mailbox import MailServer
from tests.support.site import Site
from tests.support.stack import real_stack

from .run import FaultRun

games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
with real_stack(durable=True) as (postgres, broker), tempfile.TemporaryDirectory() as folder:
    smtp = MailServer().start()
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": broker.url, "EMAIL_URL": smtp.url}
    site = Site(folder, WEB_WORKERS="2", **settings)
    servers = {"Redis": broker, "PostgreSQL": postgres}
    try:
        run = FaultRun(site, smtp, servers, games=games, seconds=1500, pause=10, absent_share=0.05)
        counts, broken = run.run()
    finally:
        site.kill()
        smtp.stop()
for what, count in [*sorted(counts.items()), *broken.items()]:
    print(f"{count:7} {what}")
sys.exit(any(broken.values()))
