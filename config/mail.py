"""The site's two mail backends: one for a mail server, and one for a site that has none."""

import logging
import smtplib
import threading
from collections.abc import Sequence
from email.utils import make_msgid
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, send_mail
from django.core.mail.backends import console, smtp

logger = logging.getLogger(__name__)

_others_can_reach_the_site = threading.Event()


def stop_printing() -> None:
    """Print no more mail in this process, since other machines may reach the site after all."""
    _others_can_reach_the_site.set()


def send_test(address: str) -> None:
    """Send a mail straight to the server, since one that answers may still refuse to send."""
    send_mail("A test from Secret Partners", "Your site can send mail.", None, [address])


class ServerBackend(smtp.EmailBackend):
    """An SMTP backend that gives the site's domain where Django would give the machine's name."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            message.extra_headers.setdefault("Message-ID", make_msgid(domain=settings.MAIL_DOMAIN))
        return super().send_messages(email_messages)

    def connection_class(self, host: str, port: int, **options: Any) -> smtplib.SMTP:
        options["local_hostname"] = settings.MAIL_DOMAIN
        return (smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP)(host, port, **options)


class ConsoleBackend(console.EmailBackend):
    """Prints mail for a host who is trying the site alone. Its links sign their reader in."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if settings.IS_LOCAL and not _others_can_reach_the_site.is_set():
            return super().send_messages(email_messages)
        logger.warning("A mail was not sent, since EMAIL_URL is not set.")
        return 0

    def write_message(self, message: EmailMessage) -> None:
        # MIME encoding would break the links.
        heading = f"To: {', '.join(message.to)}\nSubject: {message.subject}"
        self.stream.write(f"{heading}\n\n{message.body.strip()}\n{'-' * 72}\n")
