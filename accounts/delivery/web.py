"""Posting to an address that a user gave us."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput
from accounts.common.text import one_line
from accounts.models.delivery import ADDRESS_LENGTH

from .notice import DeadEnd, TryLater, TurnedAway, Undeliverable

if TYPE_CHECKING:
    from requests import Response

LONGEST_WAIT = timedelta(days=1)

_BUSY = (406, 408, 429)  # Edge's push service throttles with 406
_TOO_LARGE = 413

# So narrow that no two URL parsers can disagree on the host: no user part, backslash or space.
_PLAIN_URL = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[\w./:=?&%+~-]+", re.ASCII | re.I)


def is_allowed(url: str, origins: Sequence[str]) -> bool:
    match = _PLAIN_URL.fullmatch(url)
    return bool(match and any(fnmatchcase(match[1].lower(), origin) for origin in origins))


def check_length(url: str) -> None:
    if len(url) > ADDRESS_LENGTH:
        raise BadInput(_("The address is longer than %(n)d characters.") % {"n": ADDRESS_LENGTH})


def post(url: str, origins: Sequence[str], *, dead: Sequence[int], **content: Any) -> None:
    """Post to an allowed address, or raise a `Failure`. `dead` statuses mean that it is gone."""
    import requests  # loaded on first use: a site with mail alone never needs its memory

    if not is_allowed(url, origins):
        raise DeadEnd("The address is no longer on the allow-list.")
    try:
        response = requests.post(
            url, timeout=settings.SEND_TIMEOUT, allow_redirects=False, **content
        )
    except requests.RequestException as error:
        # The error's own text quotes the address.
        raise TryLater(f"The service did not answer ({type(error).__name__}).") from None
    status = response.status_code
    if status < 300:
        return
    reason = f"The service answered {status}. {_explanation(response, url)}".strip()
    if status in dead:
        raise DeadEnd(reason)
    if status in _BUSY or status >= 500:
        raise TryLater(reason, _wait_asked_for(response))
    raise Undeliverable(reason) if status == _TOO_LARGE else TurnedAway(reason)


def _explanation(response: "Response", url: str) -> str:
    """The service's own words for a failure, less any long part of the address, which is secret."""
    body = _json(response)
    words = str(body.get("reason") or body.get("message") or response.text)
    if words.lstrip().startswith("<"):
        return ""
    address = urlsplit(url)
    for part in re.findall(r"[^/=&]{6,}", f"{address.path}/{address.query}"):
        words = words.replace(part, "…")
    return one_line(words[:150])


def _wait_asked_for(response: "Response") -> timedelta | None:
    # Discord's body is the more exact.
    asked = str(_json(response).get("retry_after") or response.headers.get("Retry-After", ""))
    if re.fullmatch(r"\d+(\.\d+)?", asked.strip()):
        seconds = float(asked)
    elif moment := parse_http_date_safe(asked):
        seconds = moment - timezone.now().timestamp()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))


def _json(response: "Response") -> Mapping[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
