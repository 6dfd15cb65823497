"""The page with a table's whole chat, where people are muted and messages reported."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from .chat import ChatMessage, chat_messages
from .visit import Visit

MESSAGES_A_PAGE = 100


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
    messages = chat_messages(visit.game, visit.seats, visit.roster, me, whole=True)
    return ChatPage(
        messages=Paginator(messages, MESSAGES_A_PAGE).get_page(page_number),
        others=[
            Speaker(seat.number, str(seat), seat.user_id in me.muted_people)
            for seat in visit.seats
            if seat.user_id and seat != me
        ],
    )
