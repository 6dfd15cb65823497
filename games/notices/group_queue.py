"""Queueing notices about a group, in the same transaction as the change that they report."""

from collections.abc import Iterable

from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic
from games.models import Group

from .payloads import GroupPayload


def tell(group: Group, people: Iterable[int | None], kind: NoticeKind, subject: int = 0) -> None:
    """Give these people news of the group. `subject` is the id of a game, season or hand-over."""
    payload = GroupPayload(group=group.pk, subject=subject)
    places = outbox.destinations_of(list(filter(None, people)))
    outbox.post([outbox.new_delivery(place, kind, payload, topic=Topic.NEWS) for place in places])


def tell_webhook(group: Group, kind: NoticeKind, subject: int) -> None:
    hook = group.chat_hook
    if hook and hook.works:
        payload = GroupPayload(group=group.pk, subject=subject, **hook.keys)
        outbox.post([outbox.new_delivery(hook, kind, payload)])
