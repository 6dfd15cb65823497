"""A player's private notes and guesses."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput, Refused
from accounts.common.limits import MINUTE, Limit
from accounts.common.text import check_length, paragraphs
from accounts.models import User
from games.deduction.reading import name_teams
from games.models import BotLevel, Game, Notebook, Seat
from games.rules.state import GameState
from games.rules.view import view_of
from games.selectors.notebook import strangers_to
from games.selectors.state import seat_view, seats_of
from games.services.changes import changing_privately
from games.services.checks import require_seat, seat_of

NOTES = Limit("notes", 60, MINUTE)  # a person
GUESSES = Limit("guesses", 60, MINUTE)  # a person


def write_notes(game: Game, user: User, text: str) -> None:
    with changing_privately(game) as game:
        seat = require_seat(game, user)
        check_length(text, Notebook.LENGTH)
        NOTES.spend(user.pk)
        Notebook.objects.update_or_create(seat=seat, defaults={"text": text})


@transaction.atomic
def revise_notes(game: Game, user: User, text: str, began_as: str | None) -> str | None:
    """Store notes that were edited from the text `began_as`.

    If the notes have been changed elsewhere in the meantime, append the new lines to the stored
    ones and return the merged text. Otherwise return None.
    """
    with changing_privately(game) as game:
        notebook = Notebook.objects.filter(seat=require_seat(game, user)).first()
    stored = notebook.text if notebook else ""
    if began_as is None or stored in (paragraphs(began_as), text):
        write_notes(game, user, text)
        return None
    before = paragraphs(began_as)
    # A browser repeats a save whose response was lost, so skip the passages that are there already.
    there = "\n{}\n".format("\n".join(_passages_added(before, stored)))
    new = [part for part in _passages_added(before, text) if f"\n{part}\n" not in there]
    merged = paragraphs("\n".join([stored, *new]))
    write_notes(game, user, merged)
    return merged


def _passages_added(before: str, after: str) -> list[str]:
    """The runs of lines that an edit has written or rewritten."""
    lines = after.splitlines()
    changes = SequenceMatcher(a=before.splitlines(), b=lines).get_opcodes()
    return [
        "\n".join(lines[first:end])
        for change, _first_before, _end_before, first, end in changes
        if change in ("insert", "replace")
    ]


def guess(game: Game, user: User, guesses: Mapping[int, str]) -> None:
    """Store which suit the person suspects each of these seats of. An empty suit clears a guess."""
    with changing_privately(game) as game:
        seats = seats_of(game)
        seat = seat_of(user, seats)
        if not game.is_running or (view := seat_view(game, seats, seat)).teams:
            raise Refused(_("It is too late to guess."))
        strangers = strangers_to(view)
        suits = {"", *game.table.suits} - {view.suit}
        if not (guesses.keys() <= strangers and set(guesses.values()) <= suits):
            raise BadInput(_("That can't be so: you know your own team."))
        GUESSES.spend(user.pk)
        notebook, _new = Notebook.objects.get_or_create(seat=seat)
        merged = notebook.guesses | {str(number): suit for number, suit in guesses.items()}
        notebook.guesses = {number: suit for number, suit in merged.items() if suit}
        notebook.save(update_fields=["guesses"])


def let_bots_guess(seats: list[Seat], state: GameState) -> None:
    """Store the bots' final guesses, as the last trick is decided."""
    for seat in seats:
        view = view_of(state, seat.number)
        if seat.bot and (strangers := strangers_to(view)):
            named = name_teams(view, is_easy=seat.bot == BotLevel.EASY)
            guesses = {str(number): named[number] for number in sorted(strangers)}
            Notebook.objects.update_or_create(seat=seat, defaults={"guesses": guesses})
