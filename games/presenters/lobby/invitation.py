"""The invitation that a lobby or a shared screen shows."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from games.lengths import estimate
from games.models import Game, Pace
from games.presenters.paths import game_path
from games.presenters.share_texts import Share, game_invitation
from games.presenters.visit import Visit


class Pitch(NamedTuple):
    """What an invitation says before it asks for a name."""

    host: str
    is_live: bool
    has_partners: bool
    people: int
    takes: timedelta


def pitch(game: Game, host: str) -> Pitch:
    people = game.size - game.seats.exclude(bot="").count()
    takes = estimate(game.terms, people).takes
    return Pitch(host, game.pace == Pace.LIVE, game.table.team_size > 1, people, takes)


@dataclass(frozen=True)
class Invite:
    link: str
    qr_code: str
    share: Share | None


def invite(visit: Visit) -> Invite | None:
    """The link, QR code and text that the reader may pass on, or None if they may not invite."""
    if not (link := visit.invite_link):
        return None
    game = visit.game
    # The query changes with the link, so that an open page fetches the new picture.
    qr_code = game_path("qr_code", game.code, visit.key, v=link.rstrip("/")[-6:])
    return Invite(link, qr_code, game_invitation(visit))
