"""Who is told what. The rows are written in the transaction of the thing that they tell of."""

from collections.abc import Iterable, Sequence
from typing import Any

from accounts.delivery import outbox
from accounts.models import Destination, Topic
from games.models import Game, Prompt, Seat
from games.rules.moves import Action


def about_prompt(prompt: Prompt) -> str:
    return f"prompt:{prompt.key}"


def ask(game: Game, seats: Sequence[Seat], kind: str = "turn", occasion: str = "") -> None:
    """Tell awaited seats. Without an `occasion`, a prompt gives one notice of each kind."""
    drafts = []
    for seat, destination in _reachable(game, seats):
        topic = Topic.TURN if seat.prompt.action == Action.PLAY else Topic.WAR
        about = about_prompt(seat.prompt) + occasion
        facts: dict[str, Any] = {"seat": seat.pk, "turn": seat.prompt.turn}
        if (deadline := seat.prompt.deadline) and game.turn_length:
            # Quiet hours may hold back word of a turn for half of it, and the rest until its end.
            too_late = deadline - game.turn_length / 2 if kind == "turn" else deadline
            facts["urgency"] = [(deadline - game.turn_length).isoformat(), too_late.isoformat()]
            facts["quiet_allowance"] = game.quiet_allowance.total_seconds()
        drafts.append(
            outbox.draft(
                destination, kind, about, topic if kind == "turn" else Topic.REMINDER, **facts
            )
        )
    outbox.post(drafts)


def tell(game: Game, seats: Iterable[Seat], kind: str, topic: str = Topic.NEWS) -> None:
    about = f"game:{game.pk}:{game.version}"
    outbox.post(
        [
            outbox.draft(destination, kind, about, topic, seat=seat.pk)
            for seat, destination in _reachable(game, seats)
        ]
    )


def post_to_chat(game: Game, kind: str, topic: str = "", **facts: Any) -> None:
    if game.chat_hook and game.chat_hook.works:
        facts |= {"game": game.pk}
        outbox.post([outbox.draft(game.chat_hook, kind, "", topic, **game.chat_hook.keys, **facts)])


def _reachable(game: Game, seats: Iterable[Seat]) -> list[tuple[Seat, Destination]]:
    by_user = {seat.user_id: seat for seat in seats if seat.user_id and not seat.muted}
    if game.kind == Game.Kind.PRACTICE or not by_user:
        return []
    return [(by_user[place.user_id or 0], place) for place in outbox.destinations_of(by_user)]
