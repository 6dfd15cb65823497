"""A table's options: the host's, and each player's own."""

from typing import Any, assert_never

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common.errors import AlreadySo, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, ask_first
from accounts.models import User
from games import words
from games.forms.options import OptionForm, TableOption
from games.forms.table import ScreenForm
from games.models import Game
from games.presenters.paths import game_path
from games.presenters.table.options import ConfirmationPage, options_page
from games.presenters.table.reminders import caveats, is_anyone_out_of_reach
from games.presenters.visit import Visit
from games.selectors.state import own_seat
from games.services import links
from games.services.groups import hand_overs
from games.services.table import ending, host_role, options, presence, prompts, seats
from games.views.visits import render_page, visit_of

from .page import at_table


def manage(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if request.method != "POST":
        return _question_or_options(request, visit)
    form = OptionForm(request.POST)
    if form.unanswered_question():
        return ask_first(request, "do", "seat")
    try:
        data = cleaned(form)
        _carry_out(visit.game, request.user, data)
    except AlreadySo as news:
        messages.info(request, str(news))
        return redirect("manage", code)
    except Refused as refusal:
        return render_page(request, "table/pages/options.html", visit, options_page(visit), refusal)
    if not own_seat(code, request.user.pk):
        messages.success(request, _("You have left the table."))
        return redirect("my_games")
    if data["do"] in (TableOption.OFFER, TableOption.OFFER_BACK):
        return redirect(game_path("manage", code) + f"#seat-link-{data['seat']}")
    messages.success(request, _("Done."))
    return redirect("manage", code)


@require_POST
def nudge(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    try:
        names = words.listed(map(str, prompts.nudge(game, request.user)))
        nudged = _("You nudged %(names)s.") % {"names": names}
        messages.success(request, " ".join([nudged, *caveats(game, request.user.pk)]))
    except Refused as refusal:
        messages.error(request, str(refusal))
    if is_anyone_out_of_reach(game, request.user.pk):
        return redirect("share_nudge", code)
    return redirect(game)


@at_table
def here(request: SignedInRequest, game: Game) -> None:
    """Answer a roll call or a warning. The host can also start `without` the others."""
    if "without" in request.POST:
        presence.start_without_the_rest(game, request.user)
    else:
        presence.come_back(game, request.user)


def _question_or_options(request: SignedInRequest, visit: Visit) -> HttpResponse:
    """The "Are you sure?" that the address asks for, or else the options."""
    form = OptionForm(request.GET)
    if question := form.unanswered_question():
        page = ConfirmationPage(question, form["do"].value(), form["seat"].value() or "")
        return render_page(request, "table/pages/confirm.html", visit, page)
    return render_page(request, "table/pages/options.html", visit, options_page(visit))


def _carry_out(game: Game, me: User, data: dict[str, Any]) -> None:
    option: TableOption = data["do"]
    seat = data["seat"]
    match option:
        case TableOption.MUTE | TableOption.UNMUTE:
            options.mute_game(game, me, muted=option is TableOption.MUTE)
        case TableOption.LEAVE:
            seats.leave(game, me)
        case TableOption.CLAIM_HOST:
            host_role.claim(game, me)
        case TableOption.PAUSE | TableOption.RESUME:
            prompts.set_paused(game, me, paused=option is TableOption.PAUSE)
        case TableOption.EXTEND:
            prompts.extend(game, me, data["awaited"])
        case TableOption.GIVE_TO_BOT:
            seats.give_to_bot(game, me, seat)
        case TableOption.OFFER | TableOption.OFFER_BACK:
            hand_overs.offer_seat(game, me, seat, to_its_holder=option is TableOption.OFFER_BACK)
        case TableOption.WITHDRAW:
            hand_overs.withdraw_offer(game, me, seat)
        case TableOption.ALLOW_SPECTATORS | TableOption.STOP_SPECTATORS:
            links.allow_spectators(game, me, allowed=option is TableOption.ALLOW_SPECTATORS)
        case TableOption.CANCEL:
            ending.cancel(game, me)
        case _:
            assert_never(option)


@require_POST
def screen(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    asked = cleaned(ScreenForm(request.POST))
    if asked["off"]:
        links.stop_screen(visit.game, request.user)
    else:
        links.allow_screen(visit.game, request.user)
    if asked["here"] and (link := visit.screen_link):
        return redirect(link.removeprefix(settings.SITE_URL))
    return redirect(game_path("manage", code) + "#screen")
