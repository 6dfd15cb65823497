"""The site's health in words, for monitoring, the doctor and the admin."""

from datetime import datetime
from typing import NamedTuple

from django.db import DatabaseError

from games.selectors.health import cut_off_since, disk_is_full, refusals, worker_status


class Health(NamedTuple):
    """The answer of `/health`, which has these fields as its keys."""

    problems: list[str]
    worker_seen_at: datetime | None = None
    worker_is_silent: bool = True
    pending_deliveries: int = 0
    late_deliveries: int = 0


def site_health() -> Health:
    try:
        worker = worker_status()
        failing = sorted({refusal.channel for refusal in refusals()})
        is_cut_off = bool(cut_off_since())
    except DatabaseError:
        return Health(["The database does not answer."])
    problems = []
    if is_cut_off:
        problems.append(
            "The site's address has stopped working, so the clocks are stopped and notices wait. "
            "The doctor says why."
        )
    if disk_is_full():
        problems.append("The disk is full, so the clocks are stopped until it has room.")
    elif worker.is_silent:
        problems.append("The worker is silent: no sweep has run in the last minute.")
    if late := worker.late_deliveries:
        problems.append(f"The outbox is growing: {late} notices are over five minutes late.")
    # Anybody can read this, and a service's own words may name a player's address.
    problems += [f"Notices by {name} fail. The doctor and the admin say why." for name in failing]
    return Health(problems, worker.seen_at, worker.is_silent, worker.pending_deliveries, late)


def refusals_in_words() -> list[str]:
    """Why notices wait, for the doctor and the admin alone."""
    return [
        f"{refusal.notices} by {refusal.channel} failed, and will be tried again: {refusal.reason}"
        for refusal in refusals()
    ]
