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

from .notice import DeadEnd, Failure, Notice, PutOff, Refusal, TryLater, TurnedAway

# Only these are held against a mailbox. Every provider has its own words for a quota or a suspended
# account, so all other refusals are taken to be about the site.
_NO_SUCH_MAILBOX = re.compile(
    r"\b[45]\.(1\.([1236]|10)|2\.1 .*(disabled|inactive))\b"
    r"|no such (user|mailbox|recipient)|(user|recipient) unknown|unknown (user|recipient)"
    # Postfix begins every refusal at this step with "Recipient address rejected".
    r"|\b(recipient(?! address rejected)|mailbox|rejected: user)\b"
    r".*(disabled|suspended|suppress|not exist)",
    re.I,
)
_MAILBOX_IS_FULL = re.compile(r"\b[45]\.2\.2\b|mailbox (is )?full", re.I)
# A server may save its verdict on the sender for the recipient's step, and use the same words.
_ABOUT_THE_SENDER = re.compile(r"\bsend(er|ing)\b", re.I)


def send(destination: Destination, notice: Notice) -> None:
    try:
        sanitize_address(destination.address, "utf-8").encode("ascii")
    except ValueError:
        raise DeadEnd("Mail can't be sent to such an address.") from None
    try:
        _message(destination.address, notice).send()
    except smtplib.SMTPRecipientsRefused as error:
        code, reply = next(iter(error.recipients.values()))
        raise _refusal_of_recipient(code, reply, destination.address) from None
    except smtplib.SMTPResponseException as error:
        # A refused greeting, login, sender or message is for the host to put right.
        raise Refusal(_reason(error.smtp_code, error.smtp_error)) from None
    except OSError as error:
        raise TryLater(f"The mail server did not answer: {error}") from None
    except UnicodeEncodeError:
        raise TryLater("The user and password in EMAIL_URL must be ASCII.") from None


def _refusal_of_recipient(code: int, reply: bytes, address: str) -> Failure:
    reason = _reason(code, reply)
    words = one_line(reason.replace(address, ""))
    if _ABOUT_THE_SENDER.search(words):
        return Refusal(reason)
    if _NO_SUCH_MAILBOX.search(words):
        return DeadEnd(reason) if code >= 500 else PutOff(reason)
    return PutOff(reason) if _MAILBOX_IS_FULL.search(words) else TurnedAway(reason)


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
