"""Mail and push about the account itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common import limits
from accounts.links import notice_link
from accounts.models import Channel, Delivery, Destination, Topic, User

from . import outbox
from .kinds import NoticeKind, Payload
from .notice import Notice


@dataclass(frozen=True, kw_only=True)
class LetterPayload(Payload):
    subject: str
    lines: Sequence[str]
    url: str
    button: str


def send_letter(
    person: User | None,
    to: Destination | str,
    subject: str,
    line: str,
    *,
    url: str,
    button: str,
    purpose: str = "",
) -> bool:
    """Mail an address that somebody has typed. Answers whether the mailbox's limit allowed it.

    Anybody can cause such mail, so it must hold no text of theirs. Its trace in the outbox is
    deleted with the `person`.
    """
    destination = (
        Destination(user=person, channel=Channel.EMAIL, address=to) if isinstance(to, str) else to
    )
    mailbox = purpose + limits.mailbox_of(destination.address)
    if not (limits.UNASKED_MAIL.allows(mailbox) and limits.UNASKED_MAIL_DAILY.allows(mailbox)):
        return False
    lines = (line, _("If you did not ask for this, do nothing, and you will hear no more."))
    payload = LetterPayload(
        subject=subject, lines=lines, url=url, button=button, language=get_language()
    )
    outbox.post([outbox.new_delivery(destination, NoticeKind.LETTER, payload)])
    return True


def on_its_way(promise: str) -> str:
    """Return the promise that a mail is coming, or else say that the site sends no mail."""
    return promise if settings.SENDS_MAIL else _("This site sends no mail yet, so none was sent.")


def write_letter(delivery: Delivery, payload: LetterPayload) -> Notice:
    return Notice(payload.subject, tuple(payload.lines), payload.url, payload.button)


def write_test(delivery: Delivery, payload: Payload) -> Notice:
    user = delivery.destination.user if delivery.destination else None
    if user and user.wants(delivery.channel, Topic.TURN):
        line = _("It works. This is how you will hear that a table is waiting for you.")
    else:
        line = _("It works, but you have turned off notices of your turns here.")
    return Notice(
        _("A test from Secret Partners"),
        (line,),
        url=notice_link(user) if user else "",
        button=_("Open my games"),
        thread="test",
    )
