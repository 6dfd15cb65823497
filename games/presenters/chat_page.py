"""The page with a table's whole chat, where people are muted and messages reported."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from games.selectors.talk import latest_messages, readable_messages

from .chat import ChatMessage, with_names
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
