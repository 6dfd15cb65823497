"""The chat as its reader gets it: the box at the table, and the page with all messages."""

from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from games.models import Game, Message
from games.presenters.visit import Visit
from games.selectors.chat import latest_messages, readable_messages
from games.selectors.groups import has_played

from .messages import ChatMessage, chat_messages, with_names

MESSAGES_A_PAGE = 100
REACTIONS = "👍😂😱🤔🎲👑"


class ChatRow(NamedTuple):
    message: ChatMessage
    is_unread: bool


@dataclass(frozen=True)
class ChatBox:
    rows: tuple[ChatRow, ...]  # the newest first
    draft: str
    is_shown: bool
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

    def is_unread(message: ChatMessage) -> bool:
        return bool(me and message.pk > me.seen_message and message.author != me.user_id)

    rows = tuple(ChatRow(message, is_unread(message)) for message in _heard(visit))
    # In practice there is nobody to talk to, but what was once said there can be read.
    has_company = visit.game.kind != Game.Kind.PRACTICE
    return ChatBox(rows, draft, is_shown=visit.hears_chat and (has_company or bool(rows)))


def _heard(visit: Visit) -> list[ChatMessage]:
    """The recent messages that are for this reader."""
    if visit.seat and visit.seat.muted_people:
        return chat_messages(visit.game, visit.seats, visit.roster, visit.seat)
    messages = visit.public.chat if visit.hears_chat else []
    if visit.seat or not visit.member or has_played(visit.game, visit.reader or 0):
        return messages
    # What was said before a member came is not for them.
    return [message for message in messages if message.said_at > visit.member.since]


@dataclass(frozen=True)
class Speaker:
    number: int
    name: str
    is_muted: bool


@dataclass(frozen=True)
class ChatPage:
    messages: "Page[ChatMessage]"
    others: list[Speaker]


def chat_page(visit: Visit, page_number: str | None) -> ChatPage:
    me = visit.own_seat
    readable = readable_messages(visit.game, me.muted_people)
    page: Page = Paginator(readable, MESSAGES_A_PAGE).get_page(page_number)
    skip = (page.number - 1) * MESSAGES_A_PAGE
    stored = latest_messages(visit.game, MESSAGES_A_PAGE, me.muted_people, skip)
    page.object_list = with_names(stored, visit.seats, visit.roster)
    return ChatPage(
        messages=page,
        others=[
            Speaker(seat.number, str(seat), seat.user_id in me.muted_people)
            for seat in visit.seats
            if seat.user_id and seat != me
        ],
    )
