"""Queueing notices about a game, in the same transaction as the change that they report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from uuid import uuid4

from django.conf import settings

from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from accounts.models import Channel, Delivery, Destination, Topic
from games.models import Game, Prompt, Seat
from games.rules.moves import Action
from games.selectors.reach import takes_notices

from .payloads import FormerSeatPayload, PostPayload, PromptPayload, SeatPayload


def about_prompt(prompt: Prompt) -> str:
    return f"prompt:{prompt.key}"


def ask(
    game: Game, seats: Sequence[Seat], kind: NoticeKind = NoticeKind.TURN, occasion: str = ""
) -> None:
    """Ask awaited seats to move. Without an `occasion`, a prompt gives one notice of each kind."""
    deliveries = [
        outbox.new_delivery(
            destination,
            kind,
            _prompt_payload(game, seat.prompt, kind),
            about=about_prompt(seat.prompt) + occasion,
            topic=_prompt_topic(seat.prompt, kind),
        )
        for seat, destination in reachable(game, seats)
    ]
    outbox.post(deliveries)


def ask_again(game: Game, seats: Sequence[Seat], kind: NoticeKind) -> None:
    """Ask awaited seats once more, for a reason that can come up several times in one turn."""
    ask(game, seats, kind, f":{uuid4().hex}")


def forget_asking(prompt: Prompt) -> None:
    """Drop the record of a prompt's first notices, so that it can be told of as if it were new."""
    Delivery.objects.filter(
        destination__user__seats=prompt.seat, about=about_prompt(prompt)
    ).delete()


def tell(
    game: Game,
    seats: Iterable[Seat],
    kind: NoticeKind,
    topic: str = Topic.NEWS,
    *,
    payload: Callable[[Seat], SeatPayload] = lambda seat: SeatPayload(seat=seat.pk),
) -> None:
    """Queue a piece of news for the seats, at most once for each change to the game.

    Bots, muted seats and practice games are skipped. `topic` is the setting with which a person
    turns the notice off. `payload` builds each seat's payload, for kinds that store more than the
    seat.
    """
    # The version that this change is about to publish.
    about = f"game:{game.pk}:{game.version + 1}"
    deliveries = [
        outbox.new_delivery(destination, kind, payload(seat), about=about, topic=topic)
        for seat, destination in reachable(game, seats)
    ]
    outbox.post(deliveries)


def is_held_up(game: Game, kind: NoticeKind) -> bool:
    """Whether a notice of this kind is still unsent, through no fault of its reader's mailbox."""
    waiting = Delivery.objects.filter(state=Delivery.State.PENDING, put_off_by_mailbox=False)
    if not settings.SENDS_MAIL:
        waiting = waiting.exclude(channel=Channel.EMAIL)
    return waiting.filter(kind=kind, about__startswith=f"game:{game.pk}:").exists()


def tell_former(game: Game, seat: Seat, kind: NoticeKind) -> None:
    """Tell a person that they have lost their seat. Pass the seat as it was while they had it."""
    tell(game, [seat], kind, payload=lambda seat: FormerSeatPayload(seat=seat.pk, game=game.pk))


def tell_webhook(game: Game, kind: NoticeKind, payload: PostPayload, topic: str = "") -> None:
    """Post to the table's Discord or Slack, if it has one, in that chat's language and zone."""
    hook = game.chat_hook
    if hook and hook.works:
        payload = replace(payload, **hook.keys)
        outbox.post([outbox.new_delivery(hook, kind, payload, topic=topic)])


def _prompt_topic(prompt: Prompt, kind: NoticeKind) -> Topic:
    if kind != NoticeKind.TURN:
        return Topic.REMINDER
    return Topic.TURN if prompt.action == Action.PLAY else Topic.WAR


def _prompt_payload(game: Game, prompt: Prompt, kind: NoticeKind) -> PromptPayload:
    payload = PromptPayload(seat=prompt.seat_id, turn=prompt.turn)
    length = game.time_for(prompt.action)
    if not (prompt.deadline and length):
        return payload
    began = prompt.deadline - length
    # Quiet hours may delay a turn's first notice by half the turn, and later ones until the
    # deadline.
    too_late = began + length / 2 if kind == NoticeKind.TURN else prompt.deadline
    return replace(
        payload,
        urgency=(began.isoformat(), too_late.isoformat()),
        quiet_allowance=game.quiet_allowance.total_seconds(),
    )


def reachable(game: Game, seats: Iterable[Seat]) -> list[tuple[Seat, Destination]]:
    """Each working mailbox and device of those of the seats that take this table's notices."""
    by_user = {seat.user_id: seat for seat in seats if seat.user_id and takes_notices(game, seat)}
    if not by_user:
        return []
    return [(by_user[place.user_id or 0], place) for place in outbox.destinations_of(by_user)]
