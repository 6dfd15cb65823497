"""What became of a nudge or a reminder, for whoever sent it."""

from django.utils.translation import gettext as _

from accounts.delivery.reach import Hearing
from accounts.models import Topic
from games import words
from games.models import Game, Seat
from games.selectors.reach import awaited_people, hearing_at


def caveats(game: Game, sender: int | None = None) -> list[str]:
    """Say which awaited players, other than the sender, will not get the notice at once."""
    hearing = _hearing_of_awaited(game, sender)
    quiet = [seat for seat in hearing if hearing[seat] is Hearing.AFTER_QUIET_HOURS]
    unreached = [seat for seat in hearing if not hearing[seat].gets_through]
    sentences = (
        (quiet, _("It may wait until the quiet hours of %(names)s are over.")),
        (unreached, _("We have no way to reach %(names)s.")),
    )
    return [text % {"names": words.listed(map(str, who))} for who, text in sentences if who]


def is_anyone_out_of_reach(game: Game, sender: int) -> bool:
    return not all(hearing.gets_through for hearing in _hearing_of_awaited(game, sender).values())


def _hearing_of_awaited(game: Game, sender: int | None) -> dict[Seat, Hearing]:
    seats = [seat for seat in awaited_people(game) if seat.user_id != sender]
    return hearing_at(game, seats, Topic.REMINDER)
