"""The kinds of notice, and the form of what each one stores while it waits in the outbox."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum, auto
from typing import Any, Generic, Self, TypeVar

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import Delivery

from .notice import Notice


class NoticeKind(StrEnum):
    """What a notice can be about. Each kind has a row in `games/notices/kinds.py`.

    The outbox stores these names, so change none.
    """

    # About the account
    LETTER = auto()
    TEST = auto()
    # Asking for a move
    TURN = auto()
    WARNING = auto()
    REMINDER = auto()
    NUDGE = auto()
    NEW_DEADLINE = auto()
    # News for a seat
    STARTED = auto()
    FINISHED = auto()
    SEATED = auto()
    CANCELLED = auto()
    CLOSING = auto()
    AUTOPILOT = auto()
    REVEALED = auto()
    REMATCH = auto()
    NEW_HOST = auto()
    FORMER_HOST = auto()
    NAMED = auto()
    NEW_TERMS = auto()
    ROLL_CALL = auto()
    OUT_OF_REACH = auto()
    # News for whoever had a seat
    REMOVED = auto()
    UNSEATED = auto()
    # News of a group
    NEXT_GAME = auto()
    CHAMPION = auto()
    CLAIM = auto()
    HANDED_BACK = auto()
    TAKEN_BACK = auto()
    SHUT_OUT = auto()
    GROUP_HOST = auto()

    # For a group's chat
    CHAT_NEXT_GAME = auto()
    CHAT_CHAMPION = auto()
    CHAT_WAITING = auto()
    CHAT_TRICK = auto()
    CHAT_FINISHED = auto()


@dataclass(frozen=True, kw_only=True)
class Payload:
    """What a notice is composed from. These fields are the courier's, and each kind adds its own.

    It is stored as JSON in `Delivery.facts`. A field that is added to a released kind needs a
    default, for the notices that are waiting already.
    """

    # For a reader who is no user: a stranger's mailbox, or a group's chat.
    language: str = ""
    zone: str = ""
    # For a notice that races a clock, in ISO format: when to send it in spite of quiet hours, and
    # how long those may hold it back.
    urgency: tuple[str, str] | None = None
    # The seconds of each quiet period in which that clock stands still.
    quiet_allowance: float = 0

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> Self:
        return cls(
            **{field.name: facts[field.name] for field in fields(cls) if field.name in facts}
        )

    def as_facts(self) -> dict[str, Any]:
        """The fields to store, which are those that differ from their defaults."""
        defaults = {field.name: field.default for field in fields(self)}
        return {name: value for name, value in vars(self).items() if value != defaults[name]}


SomePayload = TypeVar("SomePayload", bound=Payload)


@dataclass(frozen=True)
class Composer(Generic[SomePayload]):
    """A row of the table of notices: the type of a kind's payload, and what puts it into words."""

    payload_type: type[SomePayload]
    write: Callable[[Delivery, SomePayload], Notice | None]

    def compose(self, delivery: Delivery) -> Notice | None:
        """The notice as it reads now, or None when there is no longer anything to say."""
        return self.write(delivery, self.payload_type.from_facts(delivery.facts))


def composer_of(kind: str) -> Composer[Any]:
    return import_string(settings.NOTICE_TABLE)[kind]
