from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import AddressField, LineField, name_field

from .models import TITLE_LENGTH, Pace, Seat
from .rules.table import MAX_DECKS, MAX_SEATS, Table, nearest_tables

USUAL_PLAYERS = 8


class SitDownForm(forms.Form):
    """Somebody who is known is not asked who they are."""

    name = name_field()
    email = AddressField(
        required=False,
        label=_("Email address (if you like)"),
        help_text=_("So that we can tell you when it is your turn."),
    )
    # The page's script fills this in. See docs/record.md.
    randomness = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, known: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if known:
            del self.fields["name"], self.fields["email"]


class NewTableForm(SitDownForm):
    title = LineField(label=_("Name of the table"), max_length=TITLE_LENGTH, required=False)
    players = forms.IntegerField(
        label=_("How many will play?"), min_value=1, max_value=MAX_SEATS, initial=USUAL_PLAYERS
    )
    table = forms.CharField(required=False)
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        choices=Pace.choices,
        coerce=int,
        initial=Pace.DAY,
        required=False,
    )
    decks = forms.IntegerField(
        label=_("Decks"),
        help_text=_("Leave it empty for the usual number."),
        min_value=1,
        max_value=MAX_DECKS,
        required=False,
    )
    no_spare_kings = forms.BooleanField(
        label=_("Spare kings are left out"),
        help_text=_("Matters only where kings serve as team cards, as with 9 or 12 players."),
        required=False,
    )
    rotate = forms.BooleanField(label=_("The lead goes round the table"), required=False)
    fours_pass = forms.BooleanField(
        label=_("A throw of only fours passes the war on"), required=False
    )
    at_once = forms.BooleanField(label=_("A war ends as soon as one is left"), required=False)

    def _typed(self, name: str) -> int | None:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    def offers(self) -> list[tuple[str, Table, int, bool]]:
        """Each table's value, the table, how many bots it needs, and whether it is chosen."""
        count = self._typed("players") or USUAL_PLAYERS
        decks = self._typed("decks") or 0
        near = (
            t if decks < t.fewest_decks else replace(t, decks=decks) for t in nearest_tables(count)
        )
        tables = {f"{len(t.suits)}x{t.team_size}": t for t in near}
        chosen = self["table"].value() if self["table"].value() in tables else next(iter(tables))
        return [(key, table, table.seats - count, key == chosen) for key, table in tables.items()]

    def clean(self) -> None:
        data = self.cleaned_data
        key, table = next(offer[:2] for offer in self.offers() if offer[3])
        if data.get("table") not in ("", key):
            raise forms.ValidationError(_("These are the tables for that many. Choose one."))
        data["pace"] = Pace.DAY if data.get("pace") == "" else data.get("pace")
        decks = data.get("decks") or table.decks
        if decks < table.fewest_decks:
            problem = _("Teams of that size need at least %(n)d decks.")
            raise forms.ValidationError({"decks": problem % {"n": table.fewest_decks}})
        data["table"] = replace(
            table,
            decks=decks,
            spare_kings=not data["no_spare_kings"],
            lead="rotate" if data["rotate"] else "winner",
            all_fours="pass" if data["fours_pass"] else "stay",
            war_ends="at_once" if data["at_once"] else "after_throw",
        )


def bot_level(asked: str | None) -> str:
    return asked if asked and asked in Seat.Bot.values else Seat.Bot.STRONG


class HistoryFilter(forms.Form):
    fellow = forms.Field()  # its choices depend on who is asking
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any")),
            ("won", _("Won")),
            ("lost", _("Lost")),
            ("cancelled", _("Cancelled")),
        ],
    )
    size = forms.IntegerField(label=_("Seats"), required=False, min_value=2, max_value=MAX_SEATS)
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: Any, fellows: list[tuple[str, str]]) -> None:
        super().__init__(data)
        choices = [("", _("Anyone")), *fellows]
        self.fields["fellow"] = forms.ChoiceField(label=_("With"), required=False, choices=choices)
