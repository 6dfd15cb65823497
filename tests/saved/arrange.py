from urllib.parse import urlsplit

from django.conf import settings

from accounts.links import personal_link
from games.rules.table import Table
from games.services import sweep
from games.services.table import chat
from tests.support.positions import heading_for
from tests.support.tables import (
    choose_asking,
    finish,
    play_to,
    play_until,
    session_of,
    start,
    view_for,
)


def arrange():
    """Two games in mid-war, with plans, chat and unsent notices, and one that is finished.

    Gives a line for each person at the first two, with their link and their sign-in's cookie.
    """
    sweep.count_the_clocks()
    lines = []
    for table in (Table(), Table("SHD", 3, 2, False, "rotate", "pass", "at_once")):
        game = heading_for("roll", 3, table, after_tricks=2)
        choose_asking(game, game.host)
        chat.say(game, game.host, "Lykke til, Åse!")
        play_until(game, lambda _, game=game: len(view_for(game, None).tricks) >= 2)
        play_to(game, "roll")
        for seat in game.seats.exclude(user=None):
            link = urlsplit(personal_link(seat.user, game.get_absolute_url())).path
            lines.append(f"{link} {settings.SESSION_COOKIE_NAME}={session_of(seat.user)}")
    finish(start([seat.user for seat in game.seats.exclude(user=None)][:2], Table("SH", 2, 1)))
    return lines
