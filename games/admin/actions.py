"""What an admin can do to a game."""

from django import forms
from django.http import HttpRequest

from accounts.common.admin import confirmed_action
from accounts.common.errors import Refused
from accounts.models import User
from games.models import Game
from games.rules.table import MAX_SEATS
from games.services import audit as auditing
from games.services import ending, prompts, seats
from games.services.checks import ADMIN


class SeatForm(forms.Form):
    seat = forms.IntegerField(
        min_value=0, max_value=MAX_SEATS - 1, help_text="Its number on the game's page, from 0."
    )
    email = forms.EmailField(
        required=False, help_text="The account that takes the seat. Leave it empty for a bot."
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
def remind(request: HttpRequest, game: Game) -> None:
    prompts.remind(game)


@confirmed_action("Make the stand-in move now")
def stand_in(request: HttpRequest, game: Game) -> None:
    prompts.send_for_stand_in(game)


@confirmed_action("Hand a seat to a bot or another person", SeatForm)
def replace_seat(request: HttpRequest, game: Game, seat: int, email: str) -> str:
    if not email:
        seats.give_to_bot(game, ADMIN, seat)
        return f"seat {seat} is a bot's"
    if not (user := User.objects.filter(email=email.lower(), is_active=True).first()):
        raise Refused("No account has that address.")
    if user.is_staff:
        raise Refused("That would show an admin the hand. The table's host can give them a link.")
    seats.give_to_person(game, ADMIN, seat, user)
    return f"seat {seat} went to user {user.pk}"


@confirmed_action("Cancel the game")
def cancel(request: HttpRequest, game: Game) -> None:
    ending.cancel(game, ADMIN)


@confirmed_action("Audit", AuditForm)
def audit(request: HttpRequest, game: Game, rebuild: bool) -> str:
    findings = auditing.audit(game, rebuild=rebuild, tell=True)
    return ("; ".join(findings.faults) or "sound") + (" (rebuilt)" if findings.rebuilt else "")


ALL = [pause, resume, extend, remind, stand_in, replace_seat, cancel, audit]
