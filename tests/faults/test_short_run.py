import pytest

from .run import FaultRun


@pytest.mark.served
def test_nothing_is_lost_when_every_part_is_killed(site, smtp):
    """On the default stack. `./test faults` does the same at length, on PostgreSQL and Redis."""
    # A change whose process is killed before it can tell of it waits for the backstop.
    run = FaultRun(site, smtp, {}, games=2, seconds=600, pause=4, absent_share=0.2, hurry=True)
    counts, broken = run.run()
    assert not any(broken.values()), (broken, counts, site.log[-3000:])
    assert counts["moves confirmed"] > 40
    assert counts["backups made"]
    assert counts["people who stayed awaited until told"]
    assert counts["races answered: deleting"]
    assert counts["looks at a stream's word"]
    assert counts["streams opened"] > len(run.people), "none was opened again"
