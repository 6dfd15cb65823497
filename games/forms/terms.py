"""Changing a lobby's terms, and its set time."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.lengths import LENGTHS
from games.models import PLAIN_TERMS, Game, RollWait
from games.rules.table import HOUSE_RULE_FIELDS, Table

from .lobby import USUAL_PLAYERS, TableForm, shape_of


class TermsForm(TableForm):
    """The form that opens a table, filled in with a lobby as it is."""

    def __init__(self, *args: Any, game: Game, players: int | None, typed: dict[str, Any]) -> None:
        self._before = game.terms
        self._players = players
        super().__init__(*args, initial=self._as_it_is() | typed)

    def overrules_length(self) -> bool:
        return any(self[name].value() not in ("", None) for name in ("pace", "roll_wait", "decks"))

    def clean(self) -> None:
        super().clean()
        # No choice stands for rolls that are turns like any other, so the nearest keeps them.
        terms = self.cleaned_data["terms"]
        if not self._before.roll_wait and terms.roll_wait == RollWait.TURN:
            self.cleaned_data["terms"] = replace(terms, roll_wait="")

    def _usual_tables(self, players: int) -> list[Table]:
        """The tables that fit the players, and the lobby's own, which may have more bots."""
        tables = super()._usual_tables(players)
        own = self._before.table
        if players == (self._players or USUAL_PLAYERS) and shape_of(own) not in map(
            shape_of, tables
        ):
            tables.append(own.usual)
        return tables

    def _as_it_is(self) -> dict[str, Any]:
        """The lobby's terms as initial data. Fields that only repeat the length are empty."""
        terms = self._before
        table = terms.table
        length = LENGTHS[terms.length]
        roll_wait = terms.roll_wait or RollWait.TURN
        return {
            **{name: getattr(terms, name) for name in PLAIN_TERMS},
            "players": self._players,
            "table": shape_of(table),
            "pace": "" if terms.pace == length.pace else terms.pace,
            "roll_wait": "" if roll_wait == length.roll_wait else roll_wait,
            "decks": None if table.decks == length.applied_to(table.usual).decks else table.decks,
        } | {
            rule.checkbox: getattr(table, field) == rule.other
            for field, rule in HOUSE_RULE_FIELDS.items()
        }


class StartTimeForm(forms.Form):
    """A lobby's set time, in the host's own zone. Leaving it empty removes the set time."""

    starts_at = forms.DateTimeField(
        label=_("Day and time"),
        required=False,
        widget=forms.DateTimeInput(format="%Y-%m-%dT%H:%M", attrs={"type": "datetime-local"}),
    )
