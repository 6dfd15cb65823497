"""Notices about a group. Each is written when it is sent, and is None if stale by then."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.delivery.kinds import Composer
from accounts.delivery.notice import Notice
from accounts.links import absolute, notice_link
from accounts.models import Delivery, User
from games import words
from games.models import Game, Group, HandOver
from games.selectors import groups, hand_overs, standings

from .payloads import GroupPayload

# A writer takes the group, the id of the notice's subject, and the reader (None for a webhook).
Writer = Callable[[Group, int, User | None], Notice | None]


def about_group(write: Writer) -> Composer[GroupPayload]:
    """Wrap a writer, so that its notice is named for the group and leads to the group's page."""

    def write_and_address(delivery: Delivery, payload: GroupPayload) -> Notice | None:
        assert delivery.destination
        reader = delivery.destination.user
        group = Group.objects.filter(pk=payload.group).first()
        notice = write(group, payload.subject, reader) if group else None
        if not (group and notice):
            return None
        path = group.get_absolute_url()
        if not reader:
            return Notice(group.name, notice.lines, absolute(path))
        return replace(
            notice,
            subject=f"{notice.subject} · {group.name}",
            url=notice.url or notice_link(reader, path),
            button=notice.button or _("Go to the group"),
            thread=f"group-{group.code}",
        )

    return Composer(GroupPayload, write_and_address)


def next_game(group: Group, game_pk: int, reader: User | None) -> Notice | None:
    game = group.games.filter(pk=game_pk, status=Game.Status.LOBBY).first()
    if not game or _is_outside(group, reader):
        return None
    if reader and game.seats.filter(user=reader).exists():
        line = _("You have a seat in game %(n)d. It starts when the table is full.")
    else:
        line = _("Game %(n)d is filling up. One tap seats you.")
    return Notice(_("The next game is open"), (line % {"n": game.number},))


def champion(group: Group, season_pk: int, reader: User | None) -> Notice | None:
    season = group.seasons.get(pk=season_pk)
    names = standings.champions_of([season])[season.pk]
    if not names or _is_outside(group, reader):
        return None
    return Notice(_("The season is over"), (words.champions(season.number, names),))


def asked_for(group: Group, hand_over_pk: int, reader: User | None) -> Notice | None:
    assert reader
    if not (asked := hand_overs.to_be_answered_by(reader.pk).filter(pk=hand_over_pk).first()):
        return None
    line = _("Somebody in a new browser says that they are %(name)s. Their number is %(n)d.")
    return Notice(
        _("Somebody asks for their place back"),
        (
            line % {"name": asked.member, "n": asked.number},
            _("Check with them before you hand it over."),
        ),
    )


def handed_back(group: Group, hand_over_pk: int, reader: User | None) -> Notice | None:
    granted = HandOver.objects.filter(pk=hand_over_pk, state=HandOver.State.GRANTED).first()
    if not granted:
        return None
    if reader == granted.former:
        line = _("Your place has been handed to another browser. If that is not you, undo it.")
        return Notice(_("Your place has been handed over"), (line,))
    line = _("The place of %(name)s, and their seat, has been handed to a new browser.")
    notice = Notice(_("A place has been handed over"), (line % {"name": granted.member},))
    return None if _is_outside(group, reader) else notice


def taken_back(group: Group, hand_over_pk: int, reader: User | None) -> Notice | None:
    undone = HandOver.objects.filter(pk=hand_over_pk).first()
    if not undone:
        return None
    line = _("%(name)s has taken back the place that had been handed to a new browser.")
    notice = Notice(_("A place has been taken back"), (line % {"name": undone.member},))
    return _to_my_games(notice, reader) if _is_outside(group, reader) else notice


def shut_out(group: Group, _subject: int, reader: User | None) -> Notice | None:
    if not (reader and groups.is_removed(group.pk, reader.pk)):
        return None
    line = _("You have been removed from the group. You can still read the games that you played.")
    return _to_my_games(Notice(_("You are no longer in the group"), (line,)), reader)


def group_host(group: Group, _subject: int, reader: User | None) -> Notice | None:
    if reader != group.host:
        return None
    line = _("The group’s link, members and seasons are now yours to look after.")
    return Notice(_("You are the group’s host"), (line,))


def _is_outside(group: Group, reader: User | None) -> bool:
    return bool(reader and not groups.active_member(group.pk, reader.pk))


def _to_my_games(notice: Notice, reader: User | None) -> Notice:
    assert reader
    return replace(notice, url=notice_link(reader), button=_("Open my games"))
