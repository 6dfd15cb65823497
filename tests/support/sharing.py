"""Reading what a chat would be given: a link's preview, and the texts of Share buttons."""

import html
import re

from accounts.models import User
from games.models import Group

AS_TEXT = {"Accept": "application/json"}


def preview_in(page):
    tags = re.findall(
        r'<meta\s+(?:property|name)="((?:og|twitter):\S+)"\s+content="(.*?)"', page.text
    )
    return {name: html.unescape(content) for name, content in tags}


def share_texts_in(page):
    texts = re.findall(r"data-share.*?<textarea[^>]*>(.*?)</textarea>", page.text, re.S)
    return [html.unescape(text) for text in texts if text]


def group_of(game, **changes):
    """The game's group, changed like this."""
    Group.objects.filter(pk=game.group_id).update(**changes)
    game.group.refresh_from_db()
    return game.group


def newcomer(name="Kari"):
    """A guest who has given the site no way to reach them."""
    return User.objects.create(name=name, password="!")
