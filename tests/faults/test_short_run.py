import os
import shutil

import pytest

from tests.support.stack import Postgres

from .run import FaultRun


@pytest.mark.stack
@pytest.mark.served
def test_nothing_is_lost_when_every_part_is_killed(site, smtp):
    # A change whose process is killed before it can tell of it waits for the backstop.
    site.override(STREAM_BACKSTOP_SECONDS=3)
    servers = {}
    if os.environ.get("TEST_DATABASE_URL"):
        # A server of its own, since other tests are using the shared one.
        servers = {"Redis": site.broker, "PostgreSQL": Postgres().start()}
        site.env["DATABASE_URL"] = servers["PostgreSQL"].url
        for sign_of_a_site in ("secret_key", "vapid_key", "site.lock"):
            (site.folder / "data" / sign_of_a_site).unlink()
    try:
        run = FaultRun(
            site, smtp, servers, games=2, seconds=600, pause=4, absent_share=0.2, hurry=True
        )
        counts, broken = run.run()
    finally:
        if postgres := servers.get("PostgreSQL"):
            postgres.kill()
            shutil.rmtree(postgres.folder)
    assert not any(broken.values()), (broken, counts, site.log[-3000:])
    assert counts["moves confirmed"] > 40
    assert counts["backups made"]
    assert counts["people who stayed awaited until told"]
    assert counts["races answered: deleting"]
    assert counts["looks at a stream's word"]
    assert counts["streams opened"] > len(run.people), "none was opened again"
