"""Every kind of notice: what it stores, and the function that writes it."""

from typing import Any

from accounts.delivery import letters
from accounts.delivery.kinds import Composer, NoticeKind, Payload

from . import chat, groups, lobby, news, turn, webhook_posts
from .addressing import to_former, to_seat, to_webhook
from .groups import about_group
from .payloads import (
    FormerSeatPayload,
    GroupPayload,
    PostPayload,
    PromptPayload,
    SeatPayload,
    TrickPostPayload,
    WaitingPostPayload,
)

NOTICES: dict[str, Composer[Any]] = {
    NoticeKind.LETTER: Composer(letters.LetterPayload, letters.write_letter),
    NoticeKind.TEST: Composer(Payload, letters.write_test),
    NoticeKind.TURN: Composer(PromptPayload, turn.request_move),
    NoticeKind.WARNING: Composer(PromptPayload, turn.request_move),
    NoticeKind.REMINDER: Composer(PromptPayload, turn.request_move),
    NoticeKind.NUDGE: Composer(PromptPayload, turn.request_move),
    NoticeKind.NEW_DEADLINE: Composer(PromptPayload, turn.request_move),
    NoticeKind.STARTED: Composer(SeatPayload, to_seat(news.started)),
    NoticeKind.FINISHED: Composer(SeatPayload, to_seat(news.finished)),
    NoticeKind.SEATED: Composer(SeatPayload, to_seat(news.seated)),
    NoticeKind.CANCELLED: Composer(SeatPayload, to_seat(news.cancelled)),
    NoticeKind.CLOSING: Composer(SeatPayload, to_seat(news.closing)),
    NoticeKind.AUTOPILOT: Composer(SeatPayload, to_seat(news.autopilot)),
    NoticeKind.REVEALED: Composer(SeatPayload, to_seat(news.revealed)),
    NoticeKind.REMATCH: Composer(SeatPayload, to_seat(news.rematch)),
    NoticeKind.NEW_HOST: Composer(SeatPayload, to_seat(news.new_host)),
    NoticeKind.FORMER_HOST: Composer(SeatPayload, to_seat(news.former_host)),
    NoticeKind.NEW_TERMS: Composer(SeatPayload, to_seat(lobby.new_terms)),
    NoticeKind.ROLL_CALL: Composer(SeatPayload, to_seat(lobby.roll_call)),
    NoticeKind.OUT_OF_REACH: Composer(SeatPayload, to_seat(news.out_of_reach)),
    NoticeKind.NAMED: Composer(SeatPayload, chat.write_named),
    NoticeKind.REMOVED: Composer(FormerSeatPayload, to_former(news.removed)),
    NoticeKind.UNSEATED: Composer(FormerSeatPayload, to_former(news.unseated)),
    NoticeKind.NEXT_GAME: Composer(GroupPayload, about_group(groups.next_game)),
    NoticeKind.CHAMPION: Composer(GroupPayload, about_group(groups.champion)),
    NoticeKind.CLAIM: Composer(GroupPayload, about_group(groups.asked_for)),
    NoticeKind.HANDED_BACK: Composer(GroupPayload, about_group(groups.handed_back)),
    NoticeKind.TAKEN_BACK: Composer(GroupPayload, about_group(groups.taken_back)),
    NoticeKind.SHUT_OUT: Composer(GroupPayload, about_group(groups.shut_out)),
    NoticeKind.GROUP_HOST: Composer(GroupPayload, about_group(groups.group_host)),
    NoticeKind.CHAT_NEXT_GAME: Composer(GroupPayload, about_group(groups.next_game)),
    NoticeKind.CHAT_CHAMPION: Composer(GroupPayload, about_group(groups.champion)),
    NoticeKind.CHAT_WAITING: Composer(WaitingPostPayload, to_webhook(webhook_posts.waiting)),
    NoticeKind.CHAT_TRICK: Composer(TrickPostPayload, to_webhook(webhook_posts.trick_won)),
    NoticeKind.CHAT_FINISHED: Composer(PostPayload, to_webhook(webhook_posts.finished)),
}
