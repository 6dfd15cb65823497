"""Posting a notice to a Slack webhook."""

from html import escape
from urllib.parse import urlsplit

from django.conf import settings

from accounts.models import Destination

from . import web
from .notice import DeadEnd, Notice


def owns(url: str) -> bool:
    return web.is_allowed(url, settings.SLACK_ORIGINS)


def is_workflow(url: str) -> bool:
    """Whether the address starts a workflow, which would take our posts and show none."""
    return urlsplit(url).path.startswith(("/triggers/", "/workflows/"))


def send(destination: Destination, notice: Notice) -> None:
    if is_workflow(destination.address):
        raise DeadEnd("The address is a workflow's, not an incoming webhook's.")
    text = "\n".join([notice.subject, *notice.lines, notice.url]).strip()
    web.post(
        destination.address,
        settings.SLACK_ORIGINS,
        dead=(403, 404, 410),
        json={"text": escape(text, quote=False), "mrkdwn": False, "unfurl_links": False},
    )
