"""The chat as the table shows it: the recent messages, and the field to write in."""

from dataclasses import dataclass
from typing import NamedTuple

from games.models import Message

from .chat import ChatMessage, chat_messages
from .visit import Visit

REACTIONS = "👍😂😱🤔🎲👑"


class ChatRow(NamedTuple):
    message: ChatMessage
    is_unread: bool


@dataclass(frozen=True)
class ChatBox:
    rows: tuple[ChatRow, ...]  # the newest first
    draft: str
    longest_message: int = Message.LENGTH
    reactions: str = REACTIONS

    @property
    def unread(self) -> int:
        return sum(row.is_unread for row in self.rows)

    @property
    def read_form_id(self) -> str:
        """The id of the form that marks them as read. A new message starts its wait anew."""
        return f"read-{self.rows[0].message.pk}"


def chat_box(visit: Visit, draft: str) -> ChatBox:
    me = visit.seat
    messages = visit.heard(visit.at_version.chat)
    if me and me.muted_people:
        messages = chat_messages(visit.game, visit.seats, visit.roster, me)

    def is_unread(message: ChatMessage) -> bool:
        return bool(me and message.pk > me.seen_message and message.author != me.user_id)

    return ChatBox(tuple(ChatRow(message, is_unread(message)) for message in messages), draft)
