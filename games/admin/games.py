"""The admin's pages for games."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.common.admin import GuardedAdmin
from accounts.common.errors import Refused
from accounts.common.files import json_file
from accounts.common.http import SignedInRequest, posted
from accounts.common.limits import HOUR, Limit
from accounts.models import Topic
from games import words
from games.models import Game, Prompt, Seat
from games.rules.jsonfile import MAX_BYTES
from games.selectors.downloads import record_document
from games.selectors.overview import stalled
from games.selectors.reach import hearing_at
from games.selectors.state import prompt_of, seats_of
from games.services.story.importing import import_record
from games.services.table.reveal import reveal

from . import actions

COLUMNS = ("title", "status", "kind", "size", "host", "move_count", "created_at")
IMPORTS = Limit("imports", 200, HOUR)  # an admin


class StalledFilter(admin.SimpleListFilter):
    title = parameter_name = "stalled"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Stalled")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(stalled()) if self.value() else queryset


class ImportForm(forms.Form):
    record = forms.FileField(
        allow_empty_file=True, help_text=f"A finished game, up to {MAX_BYTES // 1_000_000} MB."
    )


class SeatRow(NamedTuple):
    seat: Seat
    prompt: Prompt | None
    team: str  # once the game is finished


@admin.register(Game)
class GameAdmin(GuardedAdmin):
    """The page for games. It shows only what a spectator may see: no hands, plans or notes."""

    list_display = (*COLUMNS, "awaited")
    list_filter = ["status", StalledFilter, "kind", "size", "phase", "created_at"]
    allowed_lookups = frozenset(
        {"status__exact", "stalled", "kind__exact", "size", "size__exact", "phase__exact"}
        | {"created_at__gte", "created_at__lt", "seats__user", "group"}
    )
    list_select_related = ["host"]
    fields = [*COLUMNS, "phase", "table_rules", "pace", "ended_at", "winner", "commitment", "log"]
    search_fields = ["title", "code", "seats__name"]
    actions = actions.ALL
    change_list_template = "admin/game_list.html"
    change_form_template = "admin/game.html"
    view_on_site = False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.manage_game")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("prompts__seat__user__destinations")

    @admin.display
    def awaited(self, game: Game) -> str:
        waits = (prompt for prompt in game.prompts.all() if prompt.is_for_person)
        return "; ".join(map(_describe_wait, waits))

    @admin.display(description="table")
    def table_rules(self, game: Game) -> str:
        return "; ".join([words.table_name(game.table), *words.house_rules(game.table)])

    @admin.display(description="seats and moves")
    def log(self, game: Game) -> str:
        seats = [
            SeatRow(seat, prompt_of(seat), seat.hand.team if game.is_finished else "")
            for seat in seats_of(game)
        ]
        return render_to_string("admin/game_log.html", {"seats": seats, "moves": game.moves.all()})

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("import/", guard(self.import_view), name="games_game_import"),
            path("<int:pk>/reveal/", guard(self.reveal_view), name="games_game_reveal"),
            path("<int:pk>/record/", guard(self.record_view), name="games_game_record"),
            *super().get_urls(),
        ]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        _require(request, "games.add_game")
        form = ImportForm(posted(request), request.FILES or None)
        if form.is_valid():
            try:
                IMPORTS.spend(request.user.pk)
                game = import_record(form.cleaned_data["record"].read(MAX_BYTES + 1))
            except Refused as refusal:
                form.add_error("record", str(refusal))
            else:
                self.log_addition(request, game, "Imported from a record")
                self.message_user(request, f"“{game}” is imported.")
                return redirect("admin:games_game_change", game.pk)
        return self._page(request, "admin/import.html", title="Import a record", form=form)

    def reveal_view(self, request: SignedInRequest, pk: int) -> HttpResponse:
        _require(request, "games.reveal_game")
        game = get_object_or_404(Game, pk=pk)
        hands = None
        if request.method == "POST":
            try:
                hands = reveal(game, request.user)
            except Refused as refusal:
                self.message_user(request, str(refusal), messages.ERROR)
                return redirect("admin:games_game_change", pk)
            self.log_change(request, game, "Revealed the hands and teams")
        return self._page(request, "admin/reveal.html", title=f"Reveal “{game}”", hands=hands)

    def record_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        _require(request, "games.view_game")
        game = get_object_or_404(Game, pk=pk, status=Game.Status.FINISHED)
        return json_file(record_document(game, seats_of(game)), f"game-{game.code}.json")

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, template, context)


def _describe_wait(prompt: Prompt) -> str:
    seat = prompt.seat
    is_reached = hearing_at(prompt.game, [seat], Topic.TURN)[seat].gets_through
    wait = f"{seat}, since {words.local_time(prompt.asked_at)}"
    return wait if is_reached else f"{wait}, can't be reached"


def _require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied
