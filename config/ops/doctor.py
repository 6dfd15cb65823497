"""Checks of a site's set-up. Each returns what it found, or raises `CheckFailed`."""

from collections.abc import Callable
from ipaddress import ip_address

import redis
from django.conf import settings
from django.core import checks, mail
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config import environment
from games.presenters.health import Health, site_health


class CheckFailed(Exception):
    """A check found a problem. The message says what it is, and how to fix it."""


def database() -> str:
    """Check that the database answers and is migrated."""
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        raise CheckFailed(f"{cause}. Start the database, or correct DATABASE_URL.") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CheckFailed("It is not migrated. Start the site, or run `migrate`.")
    return connection.display_name


def broker() -> str:
    """Check that Redis answers, if the site uses it."""
    if not settings.REDIS_URL:
        return "in the serving process"
    try:
        _redis().ping()
    except redis.RedisError as error:
        raise CheckFailed(f"{error} Start Redis, or correct REDIS_URL.") from None
    return "Redis"


def worker_and_beat() -> str:
    """Check that a sweep has run lately, which takes both beat and a worker."""
    health = _health()
    if health.worker_is_silent:
        fix = _what_to_start() if settings.REDIS_URL else "Start the site."
        raise CheckFailed(f"No sweep has run in the last minute. {fix}")
    return f"last seen {health.worker_seen_at:%H:%M:%S} UTC"


def outbox() -> str:
    """Check that no notices are late."""
    health = _health()
    if health.late_deliveries:
        raise CheckFailed(
            f"{health.late_deliveries} notices are late. See Deliveries in the admin."
        )
    return f"{health.pending_deliveries} waiting"


def mail_server() -> str:
    """Check that the mail server answers. A local site may do without one."""
    if not environment.text("EMAIL_URL"):
        if _is_local():
            return "printed to the console, since EMAIL_URL is not set"
        raise CheckFailed(
            "Mail is only printed. Set EMAIL_URL, such as smtp+tls://user:pass@host:587."
        )
    try:
        with mail.get_connection():
            return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} answers"
    except (OSError, UnicodeEncodeError) as error:
        cause = str(error).rstrip(".")
        raise CheckFailed(f"{cause}. Check the host, port and password in EMAIL_URL.") from None


def site_url() -> str:
    """Check that a site which others can reach does not link to this machine alone."""
    if _is_local() and not _is_loopback(settings.HOST):
        raise CheckFailed(
            f"Links say {settings.SITE_URL}. Set SITE_URL to the address that players use."
        )
    return f"links say {settings.SITE_URL} (not fetched: try it from a player's device)"


def tls() -> str:
    """Check that a public site has https, a trusted proxy and Django's secure settings."""
    if not settings.SITE_URL.startswith("https:"):
        if _is_local():
            return "not needed on this machine alone"
        raise CheckFailed(
            "Links travel unencrypted, and push can't work. Use an https SITE_URL and a proxy."
        )
    if not settings.TRUSTED_PROXIES:
        raise CheckFailed("All visitors share the proxy's rate limits. Set TRUSTED_PROXIES=1.")
    if problems := checks.run_checks(include_deployment_checks=True, tags=["security"]):
        raise CheckFailed(" ".join(problem.msg for problem in problems))
    return "https behind a proxy"


CHECKS: dict[str, Callable[[], str]] = {
    "database": database,
    "broker": broker,
    "worker and beat": worker_and_beat,
    "outbox": outbox,
    "mail": mail_server,
    "SITE_URL": site_url,
    "TLS": tls,
}


def _health() -> Health:
    try:
        database()
    except CheckFailed:
        raise CheckFailed("It can't be checked without the database. Fix that first.") from None
    return site_health()


def _what_to_start() -> str:
    """Say which process is missing. If sweeps pile up in the queue, it is the worker."""
    try:
        queued = _redis().llen("celery")
    except redis.RedisError:
        return "Start Redis, and then `worker` and `beat`."
    return "Start `worker`: tasks are waiting." if queued else "Start `beat`: nothing is queued."


def _redis() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3)


def _is_local() -> bool:
    return _is_loopback(settings.SITE_HOST)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
