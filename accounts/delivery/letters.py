"""Mail and push about the account itself."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common import limits
from accounts.links import personal_link
from accounts.models import Channel, Delivery, Destination

from . import outbox
from .notice import Notice


def send_letter(
    to: Destination | str,
    subject: str,
    *lines: str,
    url: str = "",
    button: str = "",
    purpose: str = "",
) -> bool:
    """Mail that anybody can cause by typing an address, so its number is limited by mailbox.

    It must hold no text of theirs. Answers whether it was within the limit.
    """
    destination = Destination(channel=Channel.EMAIL, address=to) if isinstance(to, str) else to
    mailbox = purpose + limits.mailbox_of(destination.address)
    if not (limits.UNASKED_MAIL.allows(mailbox) and limits.UNASKED_MAIL_DAILY.allows(mailbox)):
        return False
    words: dict[str, Any] = {"subject": subject, "lines": lines, "url": url, "button": button}
    outbox.post([outbox.draft(destination, "letter", language=get_language(), **words)])
    return True


@outbox.composes("letter")
def _letter(delivery: Delivery) -> Notice:
    facts = delivery.facts
    return Notice(facts["subject"], tuple(facts["lines"]), facts["url"], facts["button"])


@outbox.composes("test")
def _test(delivery: Delivery) -> Notice:
    user = delivery.destination.user if delivery.destination else None
    return Notice(
        _("A test from Secret Partners"),
        (_("It works. This is how you will hear that a table is waiting for you."),),
        url=personal_link(user) if user else "",
        button=_("Open my games"),
        thread="test",
    )
