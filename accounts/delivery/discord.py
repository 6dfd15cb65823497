"""Posting a notice to a Discord webhook."""

import re

from django.conf import settings

from accounts.models import Destination

from . import web
from .notice import Notice

_LENGTH = 1800  # of Discord's 2,000, which leaves room for the link
_SUPPRESS_EMBEDS = 4


def owns(url: str) -> bool:
    return web.is_allowed(url, settings.DISCORD_ORIGINS) and "/webhooks/" in url


def send(destination: Destination, notice: Notice) -> None:
    text = "\n".join([f"**{_escape(notice.subject)}**", *map(_escape, notice.lines)])
    web.post(
        _versioned(destination.address),
        settings.DISCORD_ORIGINS,
        dead=(401, 404),
        params={"wait": "true"},
        json={
            "content": f"{text[:_LENGTH]}\n{notice.url}".strip(),
            "allowed_mentions": {"parse": []},
            "flags": _SUPPRESS_EMBEDS,
        },
    )


def _versioned(url: str) -> str:
    """Point a webhook at API version 10. Unversioned, it would give waits in milliseconds."""
    return re.sub(r"/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", url, count=1)


def _escape(text: str) -> str:
    return re.sub(r"([\\*_~`|<>\[\]#:-])", r"\\\1", text).replace("@", "@\u200b")
