"""Notices as strings with loose facts, and composers that register themselves."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

from django.utils.translation import gettext as _

from accounts.common.limits import DAY, Limit
from accounts.delivery import outbox
from accounts.delivery.kinds import Composer as Row
from accounts.delivery.kinds import NoticeKind, Payload, composer_of
from accounts.delivery.notice import Notice
from accounts.models import Delivery, Destination
from games.models import Game, Seat
from games.notices.addressing import addressed, readers_seat
from games.notices.payloads import SeatPayload
from games.notices.table import NOTICES

Composer = Callable[[Delivery], Notice | None]
Words = tuple[str, ...] | None

RETIMINGS = Limit("retimings", 1, 30 * DAY)


class _Composers(MutableMapping[str, Composer]):
    """The table of notices, as functions of a delivery."""

    def __getitem__(self, kind: str) -> Composer:
        return NOTICES[kind].compose

    def __setitem__(self, kind: str, composer: Composer) -> None:
        NOTICES[kind] = Row(Payload, lambda delivery, _payload: composer(delivery))

    def __delitem__(self, kind: str) -> None:
        del NOTICES[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(NOTICES)

    def __len__(self) -> int:
        return len(NOTICES)


COMPOSERS = _Composers()


def composes(*kinds: str) -> Callable[[Composer], Composer]:
    def register(composer: Composer) -> Composer:
        COMPOSERS.update(dict.fromkeys(kinds, composer))
        return composer

    return register


def news(kind: str) -> Callable[[Callable[[Seat, Game], Words]], None]:
    def register(write: Callable[[Seat, Game], Words]) -> None:
        @composes(kind)
        def compose_news(delivery: Delivery) -> Notice | None:
            seat = addressee(delivery)
            if not seat or not (written := write(seat, seat.game)):
                return None
            return addressed(Notice(written[0], written[1:], button=_("Go to the table")), seat)

    return register


def draft(
    destination: Destination, kind: str, about: str = "", topic: str = "", **facts: Any
) -> Delivery:
    # As a test notice, whose payload is empty, so that any kind and facts can be put in its place.
    delivery = outbox.new_delivery(
        destination, NoticeKind.TEST, Payload(), about=about, topic=topic
    )
    delivery.kind = kind
    delivery.facts = facts
    return delivery


def post_to_chat(game: Game, kind: str, topic: str = "", **facts: Any) -> None:
    hook = game.chat_hook
    if hook and hook.works:
        outbox.post([draft(hook, kind, "", topic, **hook.keys, **facts | {"game": game.pk})])


def addressee(delivery: Delivery) -> Seat | None:
    return readers_seat(delivery, SeatPayload.from_facts(delivery.facts))


def compose(delivery: Delivery) -> Notice | None:
    return composer_of(delivery.kind).compose(delivery)
