"""Opening a table, and sitting down at one."""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.common.forms import (
    LineField,
    NumberField,
)
from accounts.forms import name_field
from games.lengths import LENGTHS, USUAL_LENGTH, Estimate, Length, estimate, tables_to_offer
from games.models import PLAIN_TERMS, TITLE_LENGTH, BotLevel, Pace, RollWait, Terms
from games.presenters.lobby.practice import shape_of
from games.rules.table import (
    HOUSE_RULE_FIELDS,
    MAX_DECKS,
    MAX_SEATS,
    Table,
    tables_for,
)

USUAL_PLAYERS = 8
_AS_CHOSEN = ("", _("As suits the choice above"))
# The page asks again with these as they are typed, to be offered the tables that fit.
OFFERS_FOLLOW = ("players", "length", "decks", "table", "pace", "roll_wait")
_TABLES_BY_SHAPE = {
    shape_of(table): table for size in range(MAX_SEATS + 1) for table in tables_for(size)
}
_SHOWN_AT_ONCE = {"name", "length"}


class SitDownForm(forms.Form):
    """Asks a newcomer for their name. Somebody who is `known` is asked nothing."""

    name = name_field()
    # The page's script fills this in. See docs/record.md.
    randomness = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, known: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if known:
            del self.fields["name"]


class TableOffer(NamedTuple):
    value: str
    table: Table
    bots: int
    is_chosen: bool
    has_usual_decks: bool


class LengthOffer(NamedTuple):
    value: str
    label: str
    estimate: Estimate
    is_chosen: bool
    is_possible: bool


class TableForm(forms.Form):
    """The terms of a table.

    Its `length` sets the pace, the rolls and the decks, unless their own fields are filled in.
    """

    length = forms.ChoiceField(choices=[(name, name) for name in LENGTHS], initial=USUAL_LENGTH)
    players = forms.IntegerField(
        label=_("How many will play?"),
        help_text=_("A full table starts by itself. Leave it empty to start with whoever comes."),
        min_value=1,
        max_value=MAX_SEATS,
        required=False,
    )
    table = forms.CharField(required=False)
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        choices=[_AS_CHOSEN, *Pace.choices],
        coerce=int,
        required=False,
    )
    roll_wait = forms.ChoiceField(
        label=_("Rolls"), choices=[_AS_CHOSEN, *RollWait.choices], required=False
    )
    decks = forms.IntegerField(
        label=_("Decks"),
        help_text=_("Leave it empty for the usual number."),
        min_value=1,
        max_value=MAX_DECKS,
        required=False,
    )

    bot_level = forms.ChoiceField(
        label=_("Kind of bot"), choices=BotLevel, initial=Terms.bot_level, required=False
    )

    # A term that the form has no field for stays as it is here.
    _before = Terms()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rule in HOUSE_RULE_FIELDS.values():
            self.fields[rule.checkbox] = forms.BooleanField(
                label=_(rule.label), help_text=_(rule.hint) if rule.hint else "", required=False
            )

    def other_terms(self) -> list[forms.BoundField]:
        """The fields of those terms that the page has no place of its own for."""
        return [self[name] for name in PLAIN_TERMS if name in self.fields.keys() - OFFERS_FOLLOW]

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[rule.checkbox] for rule in HOUSE_RULE_FIELDS.values()]

    def has_hidden_errors(self) -> bool:
        return bool(self.errors.keys() - _SHOWN_AT_ONCE)

    def offers(self) -> list[TableOffer]:
        """The tables to choose between, for all that has been filled in so far."""
        return self._offers_for(LENGTHS[self._chosen_length()])

    def chosen_offer(self) -> TableOffer:
        return next(offer for offer in self.offers() if offer.is_chosen)

    def length_offers(self) -> list[LengthOffer]:
        chosen = self._chosen_length()
        usual = self._table_for(LENGTHS[USUAL_LENGTH])
        offers = []
        for name, length in LENGTHS.items():
            table = self._table_for(length)
            offers.append(
                LengthOffer(
                    value=name,
                    label=gettext(length.label),
                    estimate=estimate(
                        Terms(table, name, length.pace), self._typed("players") or USUAL_PLAYERS
                    ),
                    is_chosen=name == chosen,
                    is_possible=not length.has_fewest_decks or table != usual,
                )
            )
        return offers

    def clean(self) -> None:
        """Add the `terms` that all the fields together describe."""
        data = self.cleaned_data
        offer = self.chosen_offer()
        length = LENGTHS[self._chosen_length()]
        if data.get("table") not in ("", offer.value):
            raise forms.ValidationError(_("These are the tables for that many. Choose one."))
        if data.get("pace") == "":
            data["pace"] = length.pace
        if not data.get("roll_wait"):
            data["roll_wait"] = length.roll_wait
        decks = data.get("decks") or offer.table.decks
        if decks < offer.table.fewest_decks:
            problem = _("Teams of that size need at least %(n)d decks.")
            raise forms.ValidationError({"decks": problem % {"n": offer.table.fewest_decks}})
        house_rules: dict[str, Any] = {
            name: rule.other if data[rule.checkbox] else rule.usual
            for name, rule in HOUSE_RULE_FIELDS.items()
        }
        table = replace(offer.table, decks=decks, **house_rules)
        plain = {name: data[name] for name in PLAIN_TERMS if data.get(name, "") != ""}
        data["terms"] = replace(self._before, table=table, **plain)

    def _chosen_length(self) -> str:
        return self._typed("length") or USUAL_LENGTH

    def _offers_for(self, length: Length) -> list[TableOffer]:
        players = self._typed("players") or USUAL_PLAYERS
        decks = self._typed("decks") or 0
        usual_tables = self._usual_tables(players)
        tables = {}
        for usual in usual_tables:
            table = length.applied_to(usual)
            value = shape_of(table)
            tables[value] = table if decks < table.fewest_decks else replace(table, decks=decks)
        chosen = self["table"].value() if self["table"].value() in tables else next(iter(tables))
        return [
            TableOffer(value, table, table.seats - players, value == chosen, table in usual_tables)
            for value, table in tables.items()
        ]

    def _usual_tables(self, players: int) -> list[Table]:
        return tables_to_offer(players)

    def _table_for(self, length: Length) -> Table:
        return next(offer.table for offer in self._offers_for(length) if offer.is_chosen)

    def _typed(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None


class NewTableForm(TableForm, SitDownForm):
    title = LineField(label=_("Name of the table"), max_length=TITLE_LENGTH, required=False)


class RematchForm(forms.Form):
    randomness = forms.CharField(required=False)


class PracticeForm(RematchForm):
    bot = forms.TypedChoiceField(choices=BotLevel, required=False, empty_value=BotLevel.EASY)
    table = forms.ChoiceField(
        choices=[(shape, shape) for shape in _TABLES_BY_SHAPE],
        required=False,
        error_messages={"invalid_choice": _("There is no such table.")},
    )

    def clean_table(self) -> Table:
        return _TABLES_BY_SHAPE.get(self.cleaned_data["table"], Table())


class StartForm(forms.Form):
    table = PracticeForm.base_fields["table"]

    def clean_table(self) -> Table | None:
        return _TABLES_BY_SHAPE.get(self.cleaned_data["table"])


class UnseatForm(forms.Form):
    seat = NumberField(required=True)  # its id, not its number
