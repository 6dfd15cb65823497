"""The tags that pages are built from. Most draw the template of their name in `components/`."""

from django import forms, template
from django.conf import settings
from django.forms.utils import flatatt
from django.template import Context
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.common.edits import Values, write_shown
from games.pictures.contents import HEIGHT, WIDTH
from games.presenters.drawing import draw
from games.presenters.game import PublicGame
from games.presenters.lobby.practice import practice_tables, stronger_table
from games.presenters.paths import game_path
from games.presenters.previews import Preview
from games.presenters.share_texts import Share

register = template.Library()

# For offers and notes on pages whose views know nothing of them.
register.simple_tag(practice_tables)
register.simple_tag(stronger_table)
register.filter(sessions.is_blocked)


@register.simple_tag
def game_url(route: str, game: PublicGame, **query: str | int) -> str:
    """Reverse one of a game's routes, with the key that a spectator needs."""
    return game_path(route, game.code, game.key, **query)


# Forms


@register.simple_block_tag(takes_context=True)
def action_form(
    context: Context,
    content: SafeString,
    route: str = "",
    *route_args: object,
    htmx: bool = False,
    **attributes: object,
) -> SafeString:
    """Wrap controls in a form that posts to a route, or with none to the page itself.

    `htmx=True` sends it without leaving the page. Other arguments become attributes, with
    `data_confirm` as `data-confirm`.
    """
    if route:
        path = reverse(route, args=route_args)
        attributes["action"] = path
        attributes["hx_post"] = path if htmx else ""
    return draw(
        "action_form",
        content=content,
        attributes=flatatt(
            {name.replace("_", "-"): value for name, value in attributes.items() if value}
        ),
        csrf_token=str(context.get("csrf_token", "")),
    )


@register.simple_tag
def autosave(stored: Values, *, has_button: bool = False) -> SafeString:
    """Have these switches and notes save themselves, and never undo what is newer."""
    return draw("autosave", shown=write_shown(stored), has_button=has_button)


@register.simple_tag
def save_button(label: str, hint: str = "") -> SafeString:
    """Draw the button for fields that don't save themselves. It flags an unsaved change."""
    return draw("save_button", label=label, hint=hint)


@register.simple_tag
def field(bound: forms.BoundField) -> SafeString:
    """A form's field, with its label, help and errors."""
    return draw("field", field=bound, is_checkbox=bound.widget_type == "checkbox")


@register.simple_tag
def form_fields(form: forms.Form) -> SafeString:
    return draw("form_fields", form=form)


@register.simple_tag
def copy_link(link: str, label: str) -> SafeString:
    return draw("copy_link", link=link, label=label)


@register.simple_tag
def local_link_note() -> SafeString:
    """Say beside a link that nobody else can open it, if that is so, and how to change that."""
    if not settings.LINKS_ARE_LOCAL:
        return SafeString()
    return draw("local_link_note", program=settings.PROGRAM, lacks_address=not settings.IS_LOCAL)


@register.simple_tag
def share_button(share: Share | None = None, label: str = "", *, quiet: bool = False) -> SafeString:
    """Draw a button that shares a text with a chat app, or nothing if the text has no link.

    With no `share`, it sends the form that it is in, whose view gives the text by `answer_share`.
    """
    label = label or _("Share")
    if not share:
        return draw("share_button", share=None, label=label, quiet=quiet)
    return (
        draw("share_button", share=share, label=label, quiet=quiet) if share.link else SafeString()
    )


# Any page


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Keep what is drawn under a name, given by `as`, so that it can be used twice."""
    return SafeString(content.strip())


@register.simple_tag
def preview_tags(preview: Preview | None) -> SafeString:
    """Draw the tags in a page's `head` that give its link a preview in chat apps."""
    return draw("preview_tags", preview=preview, width=WIDTH, height=HEIGHT)


@register.simple_block_tag
def sheet(content: SafeString, name: str, title: str) -> SafeString:
    """Fold something away, to open over the table from a link with `data-sheet="NAME"`."""
    return draw("sheet", content=content, name=name, title=title)


# The table


@register.simple_tag
def crib(*, kings: bool = False) -> SafeString:
    """What the dice mean, in an ordinary war or among kings."""
    return draw("crib", kings=kings)
