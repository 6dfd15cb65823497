"""The table's page: a lobby or a game, beside the chat."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Message

from .board import Board
from .chat import ChatMessage, chat_messages
from .lobby import Lobby, lobby
from .log import LogLine
from .move_panel import MovePanel, move_panel
from .recap import Recap, recap_of
from .tricks import PastTrick
from .visit import Visit

REACTIONS = "👍😂😱🤔🎲👑"


class ChatRow(NamedTuple):
    message: ChatMessage
    is_unread: bool


@dataclass(frozen=True)
class ChatBox:
    rows: list[ChatRow]  # the newest first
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


@dataclass(frozen=True)
class PlayArea:
    board: Board
    panel: MovePanel
    last_trick: PastTrick | None
    log: list[LogLine]
    bots_thinking: bool
    can_nudge: bool


@dataclass(frozen=True)
class TablePage:
    """What the table shows: a `lobby` before the deal, and a `play` area after it."""

    title: str
    chat: ChatBox
    lobby: Lobby | None = None
    play: PlayArea | None = None
    recap: Recap | None = None


def table_page(visit: Visit, *, with_recap: bool, draft: str = "") -> TablePage:
    """`draft` is a message that was refused, which its writer gets back."""
    title = visit.game.title
    chat = _chat_box(visit, draft)
    if not visit.game.is_dealt:
        return TablePage(title, chat, lobby=lobby(visit))
    play = _play_area(visit)
    if play.panel.prompt_key:
        title = _("Your turn") + f" · {title}"
    return TablePage(title, chat, play=play, recap=recap_of(visit) if with_recap else None)


def _play_area(visit: Visit) -> PlayArea:
    game = visit.game
    view = visit.view
    table = visit.at_version
    awaited_people = view.awaited.keys() - table.bots
    return PlayArea(
        board=Board(view, visit.names, table.lately, table.bots),
        panel=move_panel(visit),
        # Until a card is played, the last trick is still on the table.
        last_trick=table.last_trick if view.plays else None,
        log=table.log_for(visit.seat),
        bots_thinking=game.is_running and not game.deserted and not awaited_people,
        can_nudge=game.is_running and bool(awaited_people - {view.seat}),
    )


def _chat_box(visit: Visit, draft: str) -> ChatBox:
    me = visit.seat
    messages = visit.at_version.chat
    if me and me.muted_people:
        messages = chat_messages(visit.game, visit.seats, visit.roster, me)

    def is_unread(message: ChatMessage) -> bool:
        return bool(me and message.pk > me.seen_message and message.author != me.user_id)

    return ChatBox([ChatRow(message, is_unread(message)) for message in messages], draft)
