"""Every kind of notice: what it stores, and the function that writes it."""

from typing import Any

from accounts.delivery import letters
from accounts.delivery.kinds import Composer, NoticeKind, Payload

from . import chat, groups, lobby, news, turn, webhook_posts
from .addressing import to_former, to_seat, to_webhook
from .groups import about_group
from .payloads import (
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
    NoticeKind.STARTED: to_seat(news.started),
    NoticeKind.FINISHED: to_seat(news.finished),
    NoticeKind.SEATED: to_seat(news.seated),
    NoticeKind.CANCELLED: to_seat(news.cancelled),
    NoticeKind.CLOSING: to_seat(news.closing),
    NoticeKind.AUTOPILOT: to_seat(news.autopilot),
    NoticeKind.REVEALED: to_seat(news.revealed),
    NoticeKind.REMATCH: to_seat(news.rematch),
    NoticeKind.NEW_HOST: to_seat(news.new_host),
    NoticeKind.FORMER_HOST: to_seat(news.former_host),
    NoticeKind.NEW_TERMS: to_seat(lobby.new_terms),
    NoticeKind.ROLL_CALL: to_seat(lobby.roll_call),
    NoticeKind.OUT_OF_REACH: to_seat(news.out_of_reach),
    NoticeKind.NAMED: Composer(SeatPayload, chat.write_named),
    NoticeKind.REMOVED: to_former(news.removed),
    NoticeKind.UNSEATED: to_former(news.unseated),
    NoticeKind.NEXT_GAME: about_group(groups.next_game),
    NoticeKind.CHAMPION: about_group(groups.champion),
    NoticeKind.CLAIM: about_group(groups.asked_for),
    NoticeKind.HANDED_BACK: about_group(groups.handed_back),
    NoticeKind.TAKEN_BACK: about_group(groups.taken_back),
    NoticeKind.SHUT_OUT: about_group(groups.shut_out),
    NoticeKind.GROUP_HOST: about_group(groups.group_host),
    NoticeKind.CHAT_NEXT_GAME: about_group(groups.next_game),
    NoticeKind.CHAT_CHAMPION: about_group(groups.champion),
    NoticeKind.CHAT_WAITING: to_webhook(WaitingPostPayload, webhook_posts.waiting),
    NoticeKind.CHAT_TRICK: to_webhook(TrickPostPayload, webhook_posts.trick_won),
    NoticeKind.CHAT_FINISHED: to_webhook(PostPayload, webhook_posts.finished),
}
