"""Checks of a site's set-up. Each returns what it found, or raises `CheckFailed`."""

import shutil
import smtplib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import redis
from django.conf import settings
from django.core import checks, mail
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.utils import timezone

from config.environment import command_line, is_loopback
from config.mail import send_test
from config.proxies import is_behind_funnel
from games.presenters.health import Health, refusals_in_words, site_health

from . import backup_folder, causes, database, site_check, startup, welcome
from .online import funnel


class CheckFailed(Exception):
    """A check found a problem. The message says what it is, and how to fix it."""


def data_dir() -> str:
    """Check that DATA_DIR can be written to."""
    if cause := causes.of_folder(settings.DATA_DIR):
        raise CheckFailed(cause)
    return f"{settings.DATA_DIR} has {shutil.disk_usage(settings.DATA_DIR).free // 10**6:,} MB free"


def database_and_keys() -> str:
    """Check that the database is sound and migrated, and that these are its keys."""
    try:
        startup.check(must_exist=True)
    except ImproperlyConfigured as refusal:
        raise CheckFailed(refusal) from None
    except DatabaseError as error:
        raise CheckFailed(causes.of_database(error)) from None
    if database.applied_migrations() != database.known_migrations():
        raise CheckFailed("It is not migrated. Restart the site, which keeps a copy first.")
    return f"{connection.display_name}, with its own keys"


def backups() -> str:
    """Check that the daily backups are being made, and name the latest."""
    latest = backup_folder.latest()
    found = f"the latest is {latest}" if latest else "there is none yet"
    if cause := backup_folder.failure():
        raise CheckFailed(f"The daily backup fails, and {found}. {cause}")
    if latest and timezone.now() - backup_folder.made_at(latest) > timedelta(days=2):
        raise CheckFailed(f"None is recent: {found}. Start the site, or run `backup --daily`.")
    return (
        found
        if latest
        else f"{found}. A running site makes one once it has had a player for a minute"
    )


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


def refusals() -> str:
    """Check that no mail, push or chat service is refusing the site's notices."""
    _health()
    if reasons := refusals_in_words():
        raise CheckFailed(" ".join(reasons))
    return "none"


def mail_server() -> str:
    """Check that the mail server answers, if the site has one."""
    if not settings.SENDS_MAIL:
        if settings.IS_LOCAL:
            return "printed to the console, since EMAIL_URL is not set"
        return f"none is sent. Push needs none, and `{command_line('mail')}` sets it up"
    try:
        with mail.get_connection():
            return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} answers"
    except smtplib.SMTPNotSupportedError as error:
        raise CheckFailed(f"{error} The password in EMAIL_URL is sent only over TLS.") from None
    except (OSError, UnicodeEncodeError) as error:
        cause = str(error).rstrip(".")
        raise CheckFailed(f"{cause}. Check the host, port and password in EMAIL_URL.") from None


def trial_mail(address: str) -> str:
    """Check that the mail server takes a mail for this address."""
    if not settings.SENDS_MAIL:
        raise CheckFailed("Nothing was sent, since EMAIL_URL is not set.")
    try:
        send_test(address)
    except (OSError, ValueError) as error:
        raise CheckFailed(f"It was not sent: {error}. Check EMAIL_URL and EMAIL_FROM.") from None
    return f"the server took it for {address}. See that it arrives, and not as spam"


def site_url() -> str:
    """Check that the site's links lead to it, and that the proxies on the way are set up."""
    if is_loopback(settings.SITE_HOST) and not is_loopback(settings.HOST):
        raise CheckFailed(
            f"Links say {settings.SITE_URL}. Set SITE_URL to the address that players use."
        )
    if fault := site_check.fault_of_funnel():
        raise CheckFailed(fault)
    if fault := site_check.fault():
        raise CheckFailed(f"{settings.SITE_URL} {fault}")
    if is_behind_funnel() and (warning := funnel.key_warning()):
        raise CheckFailed(warning)
    if settings.LINKS_ARE_LOCAL:
        return (
            f"{settings.SITE_URL} leads to this site, but only this machine can open it. "
            f"{welcome.WAYS_TO_FRIENDS}"
        )
    return f"{settings.SITE_URL} leads to this site"


def tls() -> str:
    """Check that a public site has https, a trusted proxy and Django's secure settings."""
    if not settings.SITE_URL.startswith("https:"):
        if is_loopback(settings.SITE_HOST):
            return "not needed on this machine alone"
        raise CheckFailed(
            "Links travel unencrypted, and push can't work. Use an https SITE_URL and a proxy."
        )
    if not settings.TRUSTED_PROXIES:
        raise CheckFailed("All visitors share the proxy's rate limits. Set TRUSTED_PROXIES=1.")
    found = checks.run_checks(include_deployment_checks=True, tags=["security"])
    if problems := [problem.msg for problem in found if not problem.is_silenced()]:
        raise CheckFailed(" ".join(problems))
    return "https behind a proxy"


CHECKS: dict[str, Callable[[], str]] = {
    "DATA_DIR": data_dir,
    "database": database_and_keys,
    "backups": backups,
    "broker": broker,
    "worker and beat": worker_and_beat,
    "outbox": outbox,
    "refusals": refusals,
    "mail": mail_server,
    "SITE_URL": site_url,
    "TLS": tls,
}


def _health() -> Health:
    with suppress(DatabaseError):
        is_migrated = database.applied_migrations() == database.known_migrations()
        if is_migrated and not database.was_damaged_lately():
            return site_health()
    raise CheckFailed("It can't be checked without the database. Fix that first.")


def _what_to_start() -> str:
    """Say which process is missing. If sweeps pile up in the queue, it is the worker."""
    try:
        queued = _redis().llen("celery")
    except redis.RedisError:
        return "Start Redis, and then `worker` and `beat`."
    return "Start `worker`: tasks are waiting." if queued else "Start `beat`: nothing is queued."


def _redis() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3)
