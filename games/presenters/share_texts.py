"""Texts that are ready for the friends' own chat. They hold public facts, and no personal link."""

from contextlib import AbstractContextManager
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.links import absolute
from games import words
from games.models import Game, Group
from games.presenters.story.results import teams_of
from games.presenters.table.public_table import public_table

from .paths import Purpose, group_link
from .visit import Visit


class Share(NamedTuple):
    text: str
    link: str

    @property
    def message(self) -> str:
        """The text and the link together, since some apps drop one if they are given apart."""
        return f"{self.text}\n{self.link}"


def group_invitation(group: Group) -> Share:
    """The invitation to a group. Its link is empty while the group's link is closed."""
    with translation.override(group.language):
        return Share(_invitation_to(group.name), group_link(group))


def champions(group: Group, season: int, names: list[str]) -> Share:
    """The news of a season's champions. It links to the group's page, which is for members."""
    with translation.override(group.language):
        text = f"{group.name}: {words.champions(season, names)}"
    return Share(text, absolute(group.get_absolute_url()))


def game_invitation(visit: Visit) -> Share:
    with _in_language_of(visit.game):
        return Share(_invitation_to(visit.game.title), visit.invite_link)


def nudge(visit: Visit) -> Share | None:
    """Whose turn it is, and the score. None unless the table waits for another person."""
    game = visit.game
    if not game.is_running:
        return None
    with _in_language_of(game):
        table = public_table(game)
        view = table.view
        others = sorted(view.awaited.keys() - table.bots - {visit.own_seat.number})
        if not others:
            return None
        names = (table.roster.names[seat] for seat in others)
        waiting = words.waiting_for(view.awaited[others[0]], names)
        text = f"{game.title}: {waiting} {words.score_line(view.scores)}"
    return Share(text, visit.invite_link or absolute(game.get_absolute_url()))


def result(visit: Visit) -> Share | None:
    """The headline, who won, and the score. None until the game has a link that shares it."""
    game = visit.game
    if not (link := visit.address_of(Purpose.RESULT)):
        return None
    with _in_language_of(game):
        table = public_table(game)
        winners = words.listed(teams_of(table.view, table.roster.names)[0].names)
        line = table.headline
        praise = "" if winners in line else _("Well played, %(names)s.") % {"names": winners}
        sentences = (f"{game.title}: {line}.", praise, words.score_line(table.view.scores))
    return Share(" ".join(filter(None, sentences)), link)


def _invitation_to(title: str) -> str:
    return _("Come and play Secret Partners with us: %(title)s") % {"title": title}


def _in_language_of(game: Game) -> AbstractContextManager[None]:
    """Write in the group's language, or where there is no group, in the sender's."""
    return translation.override(game.group.language if game.group else translation.get_language())
