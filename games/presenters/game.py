"""The parts of a game that anyone at its table may see. No template is given the model."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.deduction.guesses import has_secret_teams
from games.models import Game, RollWait
from games.rules.moves import Action
from games.rules.table import Table


class Points(NamedTuple):
    suit: str
    total: int
    is_mine: bool


@dataclass(frozen=True)
class PublicGame:
    code: str
    key: str  # what this reader's links need, if they came as a spectator
    title: str
    table: Table
    is_practice: bool
    has_clock: bool
    bot_level: str
    pace_name: str
    roll_wait_name: str
    commitment: str
    version: int
    status_name: str
    in_lobby: bool
    grows: bool  # its table is not known until the deal
    is_running: bool
    is_finished: bool
    is_open: bool
    is_playing: bool
    is_paused: bool
    is_waiting: bool
    ended_at: datetime | None
    winner: str
    in_group: bool
    number: int  # in its group
    starts_at: datetime | None  # a lobby's set time

    @property
    def has_secret_teams(self) -> bool:
        return has_secret_teams(len(self.table.suits))

    @property
    def notebook_title(self) -> str:
        return _("Suspects and notes") if self.has_secret_teams else _("My notes")

    @property
    def terms(self) -> str:
        """The game's terms, in one line."""
        table = self.table
        parts = ["" if self.grows else words.table_name(table), self.pace_name, self.roll_wait_name]
        return " · ".join([*filter(None, parts), *words.house_rules(table)])


def public_game(game: Game, key: str = "") -> PublicGame:
    return PublicGame(
        code=game.code,
        key=key,
        title=game.title,
        table=game.table,
        is_practice=game.kind == Game.Kind.PRACTICE,
        has_clock=bool(game.pace),
        bot_level=game.bot_level,
        pace_name=game.get_pace_display(),
        roll_wait_name=_roll_wait_name(game),
        commitment=game.commitment,
        version=game.version,
        status_name=game.get_phase_display() if game.is_running else game.get_status_display(),
        in_lobby=game.in_lobby,
        grows=game.in_lobby and game.grows,
        is_running=game.is_running,
        is_finished=game.is_finished,
        is_open=game.is_open,
        is_playing=game.is_playing,
        is_paused=game.is_paused,
        is_waiting=game.is_waiting,
        ended_at=game.ended_at,
        winner=game.winner,
        in_group=bool(game.group_id),
        number=game.number,
        starts_at=game.starts_at,
    )


def _roll_wait_name(game: Game) -> str:
    """The label for how long a roll may take, or "" if it has as long as any turn."""
    is_like_a_turn = game.time_for(Action.ROLL) == game.turn_length
    return (
        "" if is_like_a_turn and game.roll_wait != RollWait.NONE else game.get_roll_wait_display()
    )
