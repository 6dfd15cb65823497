"""Drawing a table's new moves once, and sending them to all the tabs that follow it."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple, NoReturn

from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.models import Game
from games.presenters.table.update import update_since

from .audience import Audience
from .database import DatabaseThread, surviving_failure
from .listener import Locale


class Drawn(NamedTuple):
    version: int
    moves: int
    updates: dict[Locale, str]  # none if the tabs must ask for themselves


class Updates:
    """The tables that have changed, each waiting its turn to be drawn."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._database = DatabaseThread("updates")
        self._codes: dict[str, None] = {}
        self._has_codes = asyncio.Event()

    def note_change(self, code: str) -> None:
        if self._audience.at(code):
            self._codes[code] = None
            self._has_codes.set()

    async def run(self) -> NoReturn:
        while True:
            await self._has_codes.wait()
            self._has_codes.clear()
            while self._codes:
                code = next(iter(self._codes))
                del self._codes[code]
                with surviving_failure():
                    await self._send(code)

    async def _send(self, code: str) -> None:
        if not (tabs := list(self._audience.at(code))):
            return
        since = min(tab.moves for tab in tabs)
        locales = {tab.locale for tab in tabs}
        drawn = await self._database.read(lambda: draw_updates(code, since, locales))
        for tab in tabs:
            if drawn is None:
                tab.end()
            elif drawn.version > tab.version:
                tab.tell_table(drawn.version, drawn.moves, drawn.updates.get(tab.locale, ""))


def draw_updates(code: str, since: int, locales: Collection[Locale]) -> Drawn | None:
    """The moves after `since`, unless the table is gone. Locales of one language share frames."""
    if not (game := Game.objects.filter(code=code).first()):
        return None
    updates: dict[Locale, str] = {}
    for locale in locales:
        with translation.override(locale.language), timezone.override(locale.zone):
            if update := update_since(game, since):
                updates[locale] = render_to_string("table/update.html", {"update": update})
    return Drawn(game.version, game.move_count, updates)
