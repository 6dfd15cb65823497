"""Checking SITE_URL from the inside, by fetching it through the proxies as a player would."""

from urllib.parse import parse_qsl

import requests
from django.conf import settings

from config.environment import command_line
from config.proxies import DOCTOR_HEADER, doctors_token, is_behind_funnel

from .online import funnel


class NotReached(Exception):
    """The fetch did not get to this site. The text says why, and follows the address."""


def fault() -> str | None:
    """Fetch SITE_URL, and say what is wrong on the way, if anything is."""
    try:
        answer = _fetch()
    except NotReached as cause:
        return str(cause)
    if not answer.ok:
        return f"answers {answer.status_code}: {' '.join(answer.text.split())[:200]}"
    heard = dict(parse_qsl(answer.headers[DOCTOR_HEADER]))
    return _fault_of_proxies(int(heard["addresses"]), heard.get("scheme"))


def why_not_reached() -> str | None:
    """Fetch SITE_URL, and say why it does not lead to this site, if it does not."""
    try:
        _fetch()
    except NotReached as cause:
        return str(cause)
    return None


def fault_of_funnel() -> str | None:
    """Say why Funnel shuts friends out. A fetch from this machine does not go through Funnel."""
    return funnel.fault(settings.SITE_URL) if is_behind_funnel() else None


def _fetch() -> requests.Response:
    try:
        answer = requests.get(
            f"{settings.SITE_URL}/healthz",
            headers={DOCTOR_HEADER: doctors_token()},
            allow_redirects=False,
            timeout=10,
            # A proxy for outgoing requests is no part of a player's way.
            proxies={"http": "", "https": ""},
        )
    except requests.exceptions.SSLError as error:
        cause = _first_cause(error)
        raise NotReached(f"fails at TLS ({cause}). Check the proxy's certificate.") from None
    except OSError as error:
        fix = "Start the site and its proxy, or correct SITE_URL."
        if settings.IS_ONLINE:
            fix = f"Check the network, and that `{command_line('online')}` is running."
        raise NotReached(f"does not answer ({_first_cause(error)}). {fix}") from None
    if answer.is_redirect:
        onward = answer.headers["Location"]
        raise NotReached(f"redirects to {onward}. Set SITE_URL to where players end up.")
    if DOCTOR_HEADER not in answer.headers:
        raise NotReached(
            f"answers {answer.status_code}, but not as this site. Point the proxy at "
            f"{settings.HOST}:{settings.PORT}, and run the doctor with the site's own DATA_DIR."
        )
    return answer


def _fault_of_proxies(addresses: int, scheme: str | None) -> str | None:
    trusted = settings.TRUSTED_PROXIES
    if trusted and not addresses:
        return (
            "is reached with no X-Forwarded-For, so visitors share their rate limits, and can "
            "forge an address. Make the proxy set that header."
        )
    if addresses != trusted:
        return (
            f"is reached through {addresses} by X-Forwarded-For, but TRUSTED_PROXIES is {trusted}. "
            f"Set it to {addresses}, or make each proxy add to that header."
        )
    if trusted and settings.SITE_URL.startswith("https:") and scheme != "https":
        return "is reached without `X-Forwarded-Proto: https`. Make the proxy set that header."
    return None


def _first_cause(error: BaseException) -> BaseException:
    """The error that began it all, without the layers that requests wraps it in."""
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return error
