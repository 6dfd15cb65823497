"""The invitation that a lobby or a shared screen shows."""

from dataclasses import dataclass

from games.presenters.paths import game_path
from games.presenters.share_texts import Share, game_invitation
from games.presenters.visit import Visit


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
