"""The previews that chat apps show of pasted links. None tells more than its link's page."""

from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.links import absolute
from games import words
from games.models import Game, Link
from games.pictures.contents import InvitationPicture, Picture, ResultPicture, TeamLine
from games.presenters.story.results import teams_of, verdict
from games.presenters.table.public_table import public_table
from games.selectors import groups

from .paths import game_path

_LOCALES = {"en": "en_GB", "nb": "nb_NO"}
_LONGEST_DESCRIPTION = 300
_MOST_NAMES = 8


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    language: str
    link: str
    picture: Picture
    picture_link: str

    @property
    def locale(self) -> str:
        return _LOCALES.get(self.language, self.language)


def invitation_preview(link: Link) -> Preview | None:
    """The preview of a group's link or of one game's, or None if the link lets nobody in."""
    if game := link.game:
        with translation.override(_language_of(game)):
            names = list(map(str, game.seats.all()))
            return _invitation(link.key, game.title, names, game) if game.in_lobby else None
    if not (link.group and link.group.link_is_open):
        return None
    with translation.override(link.group.language):
        names = list(map(str, groups.members_of(link.group)))
        return _invitation(link.key, link.group.name, names, groups.lobby_of(link.group))


def result_preview(game: Game, link: Link | None) -> Preview | None:
    """The preview of a finished game's story, for the link that shares it and no other."""
    if not (link and link.purpose == Link.Purpose.RESULT):
        return None
    with translation.override(_language_of(game)):
        picture = result_picture(game)
        winners = picture.teams[0].names
        scores = public_table(game).view.scores
        return _preview(
            f"{game.title}: {picture.verdict}",
            [
                f"{picture.headline}.",
                "" if winners in picture.headline else f"{winners}.",
                words.score_line(scores),
            ],
            absolute(game_path("story", game.code, link.key)),
            picture,
            reverse("result_picture", args=[game.code]),
            key=link.key,
        )


def result_picture(game: Game) -> ResultPicture:
    """What a finished game's picture says, which is the same for everybody."""
    with translation.override(_language_of(game)):
        table = public_table(game)
        lines = tuple(
            TeamLine(team.suit, words.listed(team.names), team.points)
            for team in teams_of(table.view, table.roster.names)
        )
        return ResultPicture(game.title, verdict(game), lines, table.headline)


def _invitation(key: str, title: str, names: list[str], lobby: Game | None) -> Preview:
    company = _company(names)
    terms = lobby.get_pace_display() if lobby else ""
    if lobby and not lobby.grows:  # or the table is not known until the deal
        terms = f"{words.table_name(lobby.table)} · {terms}"
    invited = _("You are invited to Secret Partners, a card game of secret teams and dice wars.")
    return _preview(
        title,
        [invited, company and f"{company}.", terms],
        absolute(reverse("join", args=[key])),
        InvitationPicture(_("Come and play Secret Partners"), title, company, terms),
        reverse("invitation_picture", args=[key]),
    )


def _company(names: list[str]) -> str:
    return _("With %(names)s") % {"names": words.listed(names, _MOST_NAMES)} if names else ""


def _preview(
    title: str, sentences: list[str], link: str, picture: Picture, picture_path: str, **query: str
) -> Preview:
    # Chat apps cache a picture by its address, so the address changes with the picture.
    query["v"] = sha256(repr(picture).encode()).hexdigest()[:8]
    return Preview(
        title=title,
        description=Truncator(" ".join(filter(None, sentences))).chars(_LONGEST_DESCRIPTION),
        language=translation.get_language(),
        link=link,
        picture=picture,
        picture_link=absolute(f"{picture_path}?{urlencode(query)}"),
    )


def _language_of(game: Game) -> str:
    """The group's language, or else the host's. A chat's crawler says nothing of its readers'."""
    if game.group:
        return game.group.language
    host = game.host
    return (host and (host.language or host.device_language)) or settings.LANGUAGE_CODE
