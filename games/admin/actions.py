"""What an admin can do to a game."""

from django import forms
from django.http import HttpRequest

from accounts.common.admin import confirmed_action
from accounts.common.errors import NotAllowed, Refused
from accounts.common.forms import LineField
from accounts.common.text import as_typed
from accounts.models import User
from games.models import Game, Seat
from games.presenters.table.reminders import caveats
from games.services import audit as auditing
from games.services import tidy
from games.services.checks import ADMIN
from games.services.groups import hand_overs
from games.services.table import ending, prompts, seats


class SeatForm(forms.Form):
    seat = LineField(help_text="The name of whoever sits there, or its number from 0.")
    email = forms.EmailField(
        required=False, help_text="The account that takes the seat. Leave both empty for a bot."
    )
    person = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=2**31,
        help_text="Or the number on a person's page, which a guest has too.",
    )
    is_its_holder = forms.BooleanField(
        required=False,
        label="This is the same person in a new browser",
        help_text="They get their place in the group back, with its games. A substitute does not.",
    )


class AuditForm(forms.Form):
    rebuild = forms.BooleanField(required=False, label="Rebuild what differs")


@confirmed_action("Pause the clocks")
def pause(request: HttpRequest, game: Game) -> None:
    prompts.set_paused(game, ADMIN, paused=True)


@confirmed_action("Resume the clocks")
def resume(request: HttpRequest, game: Game) -> None:
    prompts.set_paused(game, ADMIN, paused=False)


@confirmed_action("Extend the current turn")
def extend(request: HttpRequest, game: Game) -> None:
    prompts.extend(game, ADMIN)


@confirmed_action("Remind whoever is awaited")
def remind(request: HttpRequest, game: Game) -> str:
    names = ", ".join(map(str, prompts.send_reminder(game)))
    return " ".join([f"reminded {names}.", *caveats(game)]).removesuffix(".")


@confirmed_action("Make the stand-in move now")
def stand_in(request: HttpRequest, game: Game) -> None:
    prompts.send_for_stand_in(game)


@confirmed_action("Hand a seat to a bot or another person", SeatForm)
def replace_seat(
    request: HttpRequest, game: Game, seat: str, email: str, person: int | None, is_its_holder: bool
) -> str:
    place = _seat_called(game, seat)
    if not (email or person):
        if place.bot:
            raise Refused(f"{place} is a bot already.")
        seats.give_to_bot(game, ADMIN, place.number)
        return f"seat {place.number} is a bot's"
    chosen = {"email": email.lower(), "pk": person}
    given = {field: value for field, value in chosen.items() if value}
    if not (user := User.objects.filter(is_active=True, **given).first()):
        raise Refused("No account has that address." if not person else "There is no such person.")
    if user.is_staff:
        raise Refused("That would show an admin the hand. The table's host can give them a link.")
    hand_overs.give_seat(game, ADMIN, place.number, user, is_its_holder=is_its_holder)
    return f"seat {place.number} went to user {user.pk}"


def _seat_called(game: Game, typed: str) -> Seat:
    all_seats = list(game.seats.all())
    found = [
        seat for seat in all_seats if as_typed(typed) in (str(seat.number), as_typed(str(seat)))
    ]
    if len(found) == 1:
        return found[0]
    problem = "That is one seat's name and another's number." if found else "There is no such seat."
    raise Refused(f"{problem} They are: {', '.join(map(str, all_seats))}.")


@confirmed_action("Cancel the game")
def cancel(request: HttpRequest, game: Game) -> None:
    ending.cancel(game, ADMIN)


@confirmed_action("Audit", AuditForm)
def audit(request: HttpRequest, game: Game, rebuild: bool) -> str:
    findings = auditing.audit(game, rebuild=rebuild, tell=True)
    return ("; ".join(findings.faults) or "sound") + (" (rebuilt)" if findings.rebuilt else "")


@confirmed_action("Delete the import")
def delete_import(request: HttpRequest, game: Game) -> str:
    if not request.user.has_perm("games.add_game"):
        raise NotAllowed("Only whoever may import a game may delete one.")
    tidy.delete_import(game)
    return "deleted"


ALL = [pause, resume, extend, remind, stand_in, replace_seat, cancel, audit, delete_import]
