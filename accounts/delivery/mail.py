"""Sending a notice as mail, and telling whose fault a refusal is."""

import re
import smtplib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.core.mail.message import sanitize_address
from django.template.loader import render_to_string

from accounts.common.text import one_line
from accounts.models import Destination

from .notice import DeadEnd, Notice, PutOff, TryLater, TurnedAway, Undeliverable

# Servers save all their refusals for the recipient's step, also those that are about the site.
_ABOUT_THE_SITE = re.compile(
    r"^(421|454|53\d)|\b[45]\.(7\.\d+|1\.[78]|3\.\d)\b|relay|sender|client|helo|auth", re.I
)
_NO_SUCH_MAILBOX = re.compile(
    r"\b5\.1\.1\b|no such user|user unknown|unknown user"
    r"|(recipient|mailbox).*(disabled|suspended|suppress)",
    re.I,
)


def send(destination: Destination, notice: Notice) -> None:
    try:
        sanitize_address(destination.address, "utf-8").encode("ascii")
    except ValueError:
        raise DeadEnd("Mail can't be sent to such an address.") from None
    try:
        _message(destination.address, notice).send()
    except smtplib.SMTPRecipientsRefused as error:
        code, reply = next(iter(error.recipients.values()))
        reason = _reason(code, reply)
        words = reason.replace(destination.address, "")
        if _ABOUT_THE_SITE.search(words) and not _NO_SUCH_MAILBOX.search(words):
            raise TurnedAway(reason) from None
        raise (DeadEnd if code >= 500 else PutOff)(reason) from None
    except smtplib.SMTPDataError as error:
        reason = _reason(error.smtp_code, error.smtp_error)
        raise (Undeliverable if error.smtp_code >= 500 else TryLater)(reason) from None
    except smtplib.SMTPResponseException as error:
        # A refused greeting, login or sender is for the host to put right.
        raise TryLater(_reason(error.smtp_code, error.smtp_error)) from None
    except OSError as error:
        raise TryLater(f"The mail server did not answer: {error}") from None
    except UnicodeEncodeError:
        raise TryLater("The user and password in EMAIL_URL must be ASCII.") from None


def _reason(code: int, reply: bytes | str) -> str:
    return f"{code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"


def _message(address: str, notice: Notice) -> EmailMultiAlternatives:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{notice.identity}@{domain}>", "Auto-Submitted": "auto-generated"}
    if notice.thread:
        headers["References"] = headers["In-Reply-To"] = f"<{notice.thread}@{domain}>"
    if notice.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{notice.unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    context = {"notice": notice}
    message = EmailMultiAlternatives(
        one_line(notice.subject),
        render_to_string("mail/notice.txt", context),
        to=[address],
        headers=headers,
    )
    message.attach_alternative(render_to_string("mail/notice.html", context), "text/html")
    return message
