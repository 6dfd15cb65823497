"""Sending a notice as a web push."""

import base64
import json
import time
from email.utils import parseaddr
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput
from accounts.models import Destination

from . import web
from .notice import Notice

# Even at four bytes a character, these keep a push under the 3,993 bytes that services accept.
_TITLE_LENGTH = 150
_BODY_LENGTH = 500
# Apple wants a token used for an hour at least, and no service takes one that lasts over a day.
_TOKEN_SECONDS = 6 * 3600


def send(destination: Destination, notice: Notice) -> None:
    from pywebpush import WebPusher  # loaded on first use: it brings 25 MB with it

    payload = {
        "title": notice.subject[:_TITLE_LENGTH],
        "body": " ".join(notice.lines)[:_BODY_LENGTH],
        "url": notice.url,
        "tag": notice.thread,
        "badge": notice.badge,
    }
    pusher = WebPusher({"endpoint": destination.address, "keys": dict(destination.keys)})
    sealed = pusher.encode(json.dumps(payload, ensure_ascii=False).encode())["body"]
    headers = {
        **_signed(destination.address),
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(notice.lasts.total_seconds())),
        "Urgency": "high",
    }
    web.post(
        destination.address, settings.PUSH_ORIGINS, dead=(404, 410), data=sealed, headers=headers
    )


def check_subscription(endpoint: str, p256dh: str, auth: str) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    web.check_length(endpoint)
    if not web.is_allowed(endpoint, settings.PUSH_ORIGINS):
        raise BadInput(_("This browser's push service is not one that the site sends to."))
    try:
        point = _decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        sound = len(point) == 65 and len(_decode(auth)) == 16
    except ValueError:
        sound = False
    if not sound:
        raise BadInput(_("The browser's push keys are not valid."))


@cache
def public_key() -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def _signed(endpoint: str) -> dict[str, str]:
    service = urlsplit(endpoint)
    period = int(time.time()) // _TOKEN_SECONDS
    return _token(f"{service.scheme}://{service.netloc}", (period + 2) * _TOKEN_SECONDS)


@lru_cache
def _token(origin: str, expires: int) -> dict[str, str]:
    contact = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    return _vapid().sign({"aud": origin, "sub": contact, "exp": expires})


@cache
def _vapid() -> Any:
    from py_vapid import Vapid

    return Vapid.from_raw(settings.VAPID_KEY.encode())


def _decode(text: str) -> bytes:
    return base64.b64decode(text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), b"-_", True)
