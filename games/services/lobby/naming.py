"""The names that the site gives to tables, bots and seats."""

from collections.abc import Iterable
from itertools import count

from django.utils.translation import gettext as _

from accounts.common.text import look_alike
from accounts.localization import in_each_language
from games.models import TITLE_LENGTH, Member, Seat

# This replaces a title that was made from the name of somebody who has deleted their account.
NEUTRAL_TITLE = "Secret Partners"
# The bots are named after figures from Norwegian folk tales and myths.
BOT_NAMES = (
    *("Espen", "Huldra", "Nøkken", "Tussa", "Draugen", "Grim", "Nissen", "Mara"),
    *("Per", "Gudbrand", "Tyrihans", "Mumle", "Lurvehette", "Trollet", "Gygra", "Kraken"),
    *("Odin", "Tor", "Loke", "Frøya", "Balder", "Idun", "Sif", "Brage"),
    *("Frigg", "Njord", "Skade", "Vidar", "Hugin", "Munin", "Yme", "Embla"),
)


def default_title(host_name: str) -> str:
    return (_("%(name)s’s table") % {"name": host_name})[:TITLE_LENGTH]


def default_titles(host_name: str) -> list[str]:
    return in_each_language(lambda: default_title(host_name))


def free_name(name: str, seats: Iterable[Seat | Member]) -> str:
    """Return the name, with a number added if it looks like one that is taken.

    The log tells seats apart by their names alone.
    """
    taken = [seat.name for seat in seats]
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(free for free in numbered if not any(look_alike(free, other) for other in taken))


def bot_name(number: int) -> str:
    return BOT_NAMES[number % len(BOT_NAMES)]
