"""The page with a table's options: the host's, and each player's own."""

from dataclasses import dataclass
from datetime import datetime

from accounts.models import Destination
from games.models import Seat
from games.selectors.host import host_is_silent
from games.selectors.state import clock_key, prompt_of

from .links import link_with_key
from .lobby import Occupant, occupants
from .visit import Visit


@dataclass(frozen=True)
class AwaitedSeat:
    name: str
    clock_key: str
    deadline: datetime | None


@dataclass(frozen=True)
class ChatHook:
    service: str
    problem: str


@dataclass(frozen=True)
class OptionsPage:
    occupants: list[Occupant]
    awaited: list[AwaitedSeat]
    can_claim_host: bool
    is_muted: bool
    on_autopilot: bool
    has_chosen_autopilot: bool
    spectator_link: str
    chat_hook: ChatHook | None
    typed_url: str


@dataclass(frozen=True)
class ConfirmationPage:
    """The question before an option that can't be undone, with the form to send again."""

    question: str
    option: str
    seat: str


def options_page(visit: Visit, typed_url: str = "") -> OptionsPage:
    game = visit.game
    return OptionsPage(
        occupants=occupants(visit),
        awaited=[
            AwaitedSeat(str(seat), clock_key(prompt), prompt.deadline)
            for seat in visit.seats
            if (prompt := prompt_of(seat)) and prompt.is_for_person
        ],
        can_claim_host=not visit.is_host and host_is_silent(game),
        is_muted=visit.own_seat.muted,
        on_autopilot=visit.own_seat.has_stand_in,
        has_chosen_autopilot=visit.own_seat.presence == Seat.Presence.AUTOPILOT,
        spectator_link=link_with_key("table", game, game.spectator_key),
        chat_hook=chat_hook(game.chat_hook),
        typed_url=typed_url,
    )


def chat_hook(hook: Destination | None) -> ChatHook | None:
    return ChatHook(hook.get_channel_display(), hook.problem or hook.refusal) if hook else None
