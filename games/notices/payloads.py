"""What a game's notices store while they wait. Their words are chosen only when they go."""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts.delivery.kinds import Payload


@dataclass(frozen=True, kw_only=True)
class SeatPayload(Payload):
    seat: int  # its id, not its number


@dataclass(frozen=True, kw_only=True)
class PromptPayload(SeatPayload):
    turn: int


@dataclass(frozen=True, kw_only=True)
class FormerSeatPayload(SeatPayload):
    game: int  # in a lobby, the seat itself is gone


@dataclass(frozen=True, kw_only=True)
class PostPayload(Payload):
    game: int


@dataclass(frozen=True, kw_only=True)
class WaitingPostPayload(PostPayload):
    prompts: Sequence[str]  # their keys


@dataclass(frozen=True, kw_only=True)
class TrickPostPayload(PostPayload):
    trick: int  # counted from 1


@dataclass(frozen=True, kw_only=True)
class GroupPayload(Payload):
    group: int
    subject: int = 0  # the id of the game, season or hand-over that it is about
