"""What a chat shows of a link that is pasted into it. It is never more than the link's page."""

from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.links import absolute
from games import words
from games.models import Game, Group, Member
from games.pictures.contents import InvitationPicture, Picture, ResultPicture, TeamLine
from games.selectors.state import seats_of

from .headline import headline as own_headline
from .links import link_with_key
from .results import teams_of, verdict
from .table_at_version import table_at_version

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


def invitation_preview(key: str) -> Preview | None:
    """The preview of a group's link or of one game's, or None if the link lets nobody in."""
    if group := Group.objects.filter(link_key=key).first():
        return _group_invitation(group) if group.link_is_open else None
    lobbies = Game.objects.filter(status=Game.Status.LOBBY).select_related("group", "host")
    game = lobbies.filter(invite_key=key).first()
    if not game or (game.group and not game.group.link_is_open):
        return None
    with translation.override(_language_of(game)):
        return _invitation(key, game.title, list(map(str, game.seats.all())), game)


def result_preview(game: Game, key: str, headline: str = "") -> Preview | None:
    """The preview of a finished game's story, or None unless `key` is the one that shares it.

    It carries the game's own headline, unless it is given another.
    """
    if not (game.is_finished and key and constant_time_compare(key, game.share_key)):
        return None
    with translation.override(_language_of(game)):
        picture = result_picture(game, headline)
        winners = picture.teams[0].names
        scores = table_at_version(game).view_for(None).scores
        return _preview(
            f"{game.title}: {picture.verdict}",
            [
                headline or f"{picture.headline}.",
                "" if winners in picture.headline else f"{winners}.",
                words.score_line(scores),
            ],
            link_with_key("story", game, key),
            picture,
            reverse("result_picture", args=[game.code]),
            key=key,
        )


def result_picture(game: Game, headline: str = "") -> ResultPicture:
    """What a finished game's picture says, which is the same for everybody."""
    with translation.override(_language_of(game)):
        table = table_at_version(game)
        lines = tuple(
            TeamLine(team.suit, words.listed(team.names), team.points)
            for team in teams_of(table.view_for(None), table.roster.names)
        )
        headline = headline or own_headline(game, seats_of(game))
        return ResultPicture(game.title, verdict(game), lines, headline)


def _group_invitation(group: Group) -> Preview:
    members = group.members.filter(status=Member.Status.ACTIVE)
    lobby = group.games.filter(status=Game.Status.LOBBY).order_by("pk").last()
    with translation.override(group.language):
        return _invitation(group.link_key, group.name, list(map(str, members)), lobby)


def _invitation(key: str, title: str, names: list[str], lobby: Game | None) -> Preview:
    company = _company(names)
    terms = f"{words.table_name(lobby.table)} · {lobby.get_pace_display()}" if lobby else ""
    invited = _("You are invited to Secret Partners, a card game of secret teams and dice wars.")
    return _preview(
        title,
        [invited, company and f"{company}.", terms],
        absolute(reverse("join", args=[key])),
        InvitationPicture(_("Come and play Secret Partners"), title, company, terms),
        reverse("invitation_picture", args=[key]),
    )


def _company(names: list[str]) -> str:
    if len(names) > _MOST_NAMES:
        named = names[: _MOST_NAMES - 1]
        names = [*named, _("%(n)d others") % {"n": len(names) - len(named)}]
    return _("With %(names)s") % {"names": words.listed(names)} if names else ""


def _preview(
    title: str, sentences: list[str], link: str, picture: Picture, picture_path: str, **query: str
) -> Preview:
    # Chats keep a picture by its address, so that changes with what it shows.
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
