import smtplib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from accounts.models import Destination
from accounts.text import one_line

from .notice import DeadEnd, Failure, Notice, TryLater, Undeliverable


def send(destination: Destination, notice: Notice) -> None:
    try:
        _message(destination.address, notice).send()
    except smtplib.SMTPRecipientsRefused as error:
        code, reply = next(iter(error.recipients.values()))
        # A demand to log in, or a refusal to relay, is the site's fault and not the address's.
        ours = code == 530 or b"relay" in reply.lower()
        raise _failure(TryLater if ours else DeadEnd, code, reply) from None
    except smtplib.SMTPDataError as error:
        raise _failure(Undeliverable, error.smtp_code, error.smtp_error) from None
    except smtplib.SMTPResponseException as error:
        # A refused greeting, login or sender is for the host to put right.
        raise _failure(TryLater, error.smtp_code, error.smtp_error) from None
    except OSError as error:
        raise TryLater(f"The mail server did not answer: {error}") from None
    except ValueError:
        raise DeadEnd("Mail can't be sent to such an address.") from None


def _failure(if_permanent: type[Failure], code: int, reply: bytes | str) -> Failure:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return (if_permanent if code >= 500 else TryLater)(f"{code} {text}")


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
