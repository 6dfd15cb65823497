"""What the host reads in the terminal when the site has started."""

from collections.abc import Iterator
from io import StringIO

import segno
from django.conf import settings
from django.utils.termcolors import colorize

from accounts import first_admin
from config.environment import command_line

WAYS_TO_FRIENDS = (
    f"To play with others, run `{command_line('party')}` in one room, "
    f"or `{command_line('online')}` over the internet."
)
NO_MAIL = f"The site sends no mail. That is optional, and `{command_line('mail')}` sets it up."


def notes_for_a_plain_start() -> Iterator[str]:
    """What to know about a site that is not started by `online`, a line each."""
    if settings.ONLINE_URL and settings.ONLINE_URL != settings.SITE_URL:
        yield (
            f"Friends can't reach it at {settings.ONLINE_URL} now, yet the clocks of their games "
            f"run. `{command_line('online')}` serves that address."
        )
    elif settings.IS_LOCAL:
        yield f"Only this machine can open it. {WAYS_TO_FRIENDS}"
    if not settings.SENDS_MAIL and not settings.IS_LOCAL:
        yield NO_MAIL
    if link := first_admin_link(settings.SITE_URL):
        yield link


def first_admin_link(url: str) -> str | None:
    """Make the link that makes the first admin, and explain it. None if the site has an admin."""
    if not (path := first_admin.new_path()):
        return None
    return f"Become the site's admin by this link, which is for you alone:\n  {url}{path}"


def qr_code(url: str, *, in_colour: bool) -> str:
    """The code in block characters. They draw its light parts, so it needs light text on dark."""
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    if not in_colour:
        return drawing.getvalue()
    lines = drawing.getvalue().splitlines()
    return "\n".join(colorize(line, fg="white", bg="black") for line in lines)
