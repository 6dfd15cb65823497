"""Checks of a site's set-up. Each gives what it found, or raises `Ailment` with the cure."""

from collections.abc import Callable
from ipaddress import ip_address

import redis
from django.conf import settings
from django.core import checks, mail
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config import environment
from games.selectors.health import Health, site_health


class Ailment(Exception):
    pass


def database() -> str:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        raise Ailment(f"{cause}. Start the database, or correct DATABASE_URL.") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Ailment("It is not migrated. Start the site, or run `migrate`.")
    return connection.display_name


def broker() -> str:
    if not settings.REDIS_URL:
        return "in the serving process"
    try:
        _redis().ping()
    except redis.RedisError as error:
        raise Ailment(f"{error} Start Redis, or correct REDIS_URL.") from None
    return "Redis"


def worker_and_beat() -> str:
    """A sweep is sent by beat and run by a worker, so a recent one shows that both are alive."""
    health = _health()
    if health.worker_is_silent:
        cure = _who_to_start() if settings.REDIS_URL else "Start the site."
        raise Ailment(f"No sweep has run in the last minute. {cure}")
    return f"last seen {health.worker_seen_at:%H:%M:%S} UTC"


def outbox() -> str:
    health = _health()
    if health.late_deliveries:
        raise Ailment(f"{health.late_deliveries} notices are late. See Deliveries in the admin.")
    return f"{health.pending_deliveries} waiting"


def mail_server() -> str:
    if not environment.text("EMAIL_URL"):
        if _is_local():
            return "printed to the console, since EMAIL_URL is not set"
        raise Ailment("Mail is only printed. Set EMAIL_URL, such as smtp+tls://user:pass@host:587.")
    try:
        with mail.get_connection():
            return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} answers"
    except (OSError, UnicodeEncodeError) as error:
        cause = str(error).rstrip(".")
        raise Ailment(f"{cause}. Check the host, port and password in EMAIL_URL.") from None


def site_url() -> str:
    if _is_local() and not _is_loopback(settings.HOST):
        raise Ailment(
            f"Links say {settings.SITE_URL}. Set SITE_URL to the address that players use."
        )
    return f"links say {settings.SITE_URL} (not fetched: try it from a player's device)"


def tls() -> str:
    if not settings.SITE_URL.startswith("https:"):
        if _is_local():
            return "not needed on this machine alone"
        raise Ailment(
            "Links travel unencrypted, and push can't work. Use an https SITE_URL and a proxy."
        )
    if not settings.TRUSTED_PROXIES:
        raise Ailment("All visitors share the proxy's rate limits. Set TRUSTED_PROXIES=1.")
    if problems := checks.run_checks(include_deployment_checks=True, tags=["security"]):
        raise Ailment(" ".join(problem.msg for problem in problems))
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
    except Ailment:
        raise Ailment("It can't be checked without the database. Fix that first.") from None
    return site_health()


def _who_to_start() -> str:
    """Sweeps that pile up in the queue show that beat is alive, and the worker is not."""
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
