"""Mail and push about the account itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common import limits
from accounts.links import personal_link
from accounts.models import Channel, Delivery, Destination, Topic

from . import outbox
from .kinds import NoticeKind, Payload
from .notice import Notice
from .reach import reach_of


@dataclass(frozen=True, kw_only=True)
class LetterPayload(Payload):
    subject: str
    lines: Sequence[str]
    url: str
    button: str


def send_letter(
    to: Destination | str,
    subject: str,
    *lines: str,
    url: str = "",
    button: str = "",
    purpose: str = "",
) -> bool:
    """Mail an address that somebody has typed. Answers whether the mailbox's limit allowed it.

    Anybody can cause such mail, so it must hold no text of theirs.
    """
    destination = Destination(channel=Channel.EMAIL, address=to) if isinstance(to, str) else to
    mailbox = purpose + limits.mailbox_of(destination.address)
    if not (limits.UNASKED_MAIL.allows(mailbox) and limits.UNASKED_MAIL_DAILY.allows(mailbox)):
        return False
    payload = LetterPayload(
        subject=subject, lines=lines, url=url, button=button, language=get_language()
    )
    outbox.post([outbox.new_delivery(destination, NoticeKind.LETTER, payload)])
    return True


def write_letter(delivery: Delivery, payload: LetterPayload) -> Notice:
    return Notice(payload.subject, tuple(payload.lines), payload.url, payload.button)


def write_test(delivery: Delivery, payload: Payload) -> Notice:
    user = delivery.destination.user if delivery.destination else None
    if user and delivery.destination in reach_of(user).told_at(Topic.TURN):
        line = _("It works. This is how you will hear that a table is waiting for you.")
    else:
        line = _("It works, but you have turned off notices of your turns here.")
    return Notice(
        _("A test from Secret Partners"),
        (line,),
        url=personal_link(user) if user else "",
        button=_("Open my games"),
        thread="test",
    )
