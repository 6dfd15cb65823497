"""Posting a notice to a Slack webhook."""

from html import escape

from django.conf import settings

from accounts.models import Destination

from . import web
from .notice import Notice


def owns(url: str) -> bool:
    return web.is_allowed(url, settings.SLACK_ORIGINS)


def send(destination: Destination, notice: Notice) -> None:
    text = "\n".join([notice.subject, *notice.lines, notice.url]).strip()
    web.post(
        destination.address,
        settings.SLACK_ORIGINS,
        dead=(403, 404, 410),
        json={"text": escape(text, quote=False), "mrkdwn": False, "unfurl_links": False},
    )
