"""The parts of a game that anyone at its table may see. No template is given the model."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.deduction.guesses import has_secret_teams
from games.models import Game, RollWait, Terms
from games.rules.moves import Action


class Points(NamedTuple):
    suit: str
    total: int
    is_mine: bool


_PUBLIC = {
    *("code", "title", "table", "pace", "bot_level", "commitment", "version", "group_id"),
    *("number", "starts_at", "ended_at", "winner", "status_name", "in_lobby"),
    *("is_running", "is_finished", "is_open", "is_playing", "is_paused", "is_waiting"),
}


@dataclass(frozen=True)
class PublicGame:
    """A game with only the attributes that `_PUBLIC` names, which keeps its seed out of reach."""

    _game: Game
    key: str = ""  # what this reader's links need, if they came as a spectator

    def __getattr__(self, name: str) -> Any:
        if name not in _PUBLIC:
            raise AttributeError(name)
        return getattr(self._game, name)

    @property
    def is_practice(self) -> bool:
        return self._game.kind == Game.Kind.PRACTICE

    @property
    def has_secret_teams(self) -> bool:
        return has_secret_teams(len(self.table.suits))

    @property
    def notebook_title(self) -> str:
        return _("Suspects and notes") if self.has_secret_teams else _("My notes")

    @property
    def terms(self) -> str:
        """The game's terms, in one line."""
        game = self._game
        # A growing lobby's table is not known until the deal.
        parts = [] if game.in_lobby and game.grows else [words.table_name(game.table)]
        parts.append(game.get_pace_display())
        if game.time_for(Action.ROLL) != game.turn_length or game.roll_wait == RollWait.NONE:
            parts.append(game.get_roll_wait_display())
        if game.bot_level != Terms.bot_level:
            parts.append(game.get_bot_level_display())
        return " · ".join([*parts, *words.house_rules(game.table)])
