"""Getting into a group's next game: by its link, by dealing it, or by having said "I'm in"."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Gone, Refused
from accounts.common.limits import DAY, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.lengths import resized
from games.models import Game, Group, Link, Member, Terms
from games.notices import group_queue, queue
from games.rules.table import MAX_SEATS
from games.selectors import groups, links
from games.services.changes import changing
from games.services.checks import refuse_removed, require_finished, require_seat
from games.services.lobby import seating, tables

from . import membership

# A seat is kept for whoever played one of this many games.
REGULAR_WITHIN = 3
GAMES = Limit("a group's games", 100, DAY)  # a group
# This is lower than `GAMES`, so that opening and cancelling games floods nobody with notices.
CALLS = Limit("calls to the next game", 10, DAY)  # a group


@transaction.atomic
def join(link: Link, user: User, contribution: str) -> Game | None:
    """Add a person who came by the group's link. Return the game where they have a seat, if any."""
    user = hold_person(user)
    group = membership.hold_group(link.group_id or 0)
    if not (group.link_is_open and links.key_of(group, Link.Purpose.GROUP) == link.key):
        raise Gone(_("This link has been closed. Ask the host for a new one."))
    member = membership.enrol(group, user)
    if playing := groups.open_games(group).filter(seats__user=user).last():
        return _sit_in_lobby(group, user, contribution) or playing
    return _sit_or_wait(group, member, user, contribution)


@transaction.atomic
def set_wish(group: Group, user: User, wish: str, contribution: str) -> Game | None:
    """Store whether the member wants to play the next game. Return the lobby if it seated them."""
    user = hold_person(user)
    group = membership.hold_group(group)
    member = membership.require_member(group, user)
    member.wish = wish
    member.save(update_fields=["wish"])
    return _sit_in_lobby(group, user, contribution) if wish != Member.Wish.ASK else None


@transaction.atomic
def deal(group: Group, user: User, contribution: str = "", after: int | None = None) -> Game | None:
    """Open the group's next game, or sit down at it. Return None if it started without them.

    `after` is the number of the last game that their page knew of. It lets two members who deal at
    the same moment share one game, even if the first of them fills it.
    """
    user = hold_person(user)
    group = membership.hold_group(group)
    member = membership.require_member(group, user)
    newer = groups.open_games(group).filter(number__gt=after).last() if after is not None else None
    if coming := groups.lobby_of(group) or newer:
        return _take_part(group, coming, member, user, contribution)
    return _open(group, groups.latest_game(group), user, contribution)


def play_again(game: Game, user: User, contribution: str) -> Game | None:
    """Seat the person in the game after this one. The first to ask opens it for the others.

    Return None if that game has started without them. A member is then signed up for the next.
    """
    game = Game.objects.get(pk=game.pk)
    require_seat(game, user)
    require_finished(game)
    if game.kind != Game.Kind.FRIENDS:
        return tables.practise_again(game, user, contribution)
    with transaction.atomic():
        user = hold_person(user)
        group = membership.hold_group(game.group_id or 0)
        refuse_removed(group.pk, user.pk)
        game.refresh_from_db()
        coming = groups.game_after(game)
        if not (coming and groups.welcomes_outsiders(game, coming)):
            membership.require_member(group, user)
        if coming:
            return _take_part(group, coming, membership.place_of(group, user), user, contribution)
        return _open(group, game, user, contribution)


def open_by_itself(group: Group, last: Game) -> None:
    """Open a locked group's next game with no dealer, unless it has one or is past a limit."""
    if group.host_id and not groups.open_games(group).exists():
        with suppress(Refused), transaction.atomic():
            _open(group, last, None)


def _take_part(
    group: Group, coming: Game, member: Member, user: User, contribution: str
) -> Game | None:
    if coming.seats.filter(user=user).exists():
        return coming
    return _sit_or_wait(group, member, user, contribution)


def _sit_or_wait(group: Group, member: Member, user: User, contribution: str) -> Game | None:
    seated_at = _sit_in_lobby(group, user, contribution)
    if not seated_at and member.is_active and member.wish == Member.Wish.ASK:
        member.wish = Member.Wish.IN
        member.save(update_fields=["wish"])
    return seated_at


def _sit_in_lobby(group: Group, user: User, contribution: str) -> Game | None:
    if game := groups.lobby_of(group):
        # Its host may have started it since it was read.
        with suppress(Refused):
            tables.sit_down(game, user, contribution, joins_group=False)
            return game
    return None


def _open(group: Group, last: Game, dealer: User | None, contribution: str = "") -> Game:
    """Open a game like the last, and seat the dealer and all who are in."""
    _check_limits(group, dealer)
    members = list(groups.members_of(group))
    seated = _who_is_in(members, dealer)
    terms, bots = _terms_after(last, members, seated)
    game = Game.objects.create(
        title=group.name,
        group=group,
        number=groups.last_number(group) + 1,
        host=dealer or (group.host if group.host in seated else None),
        chat_hook=group.chat_hook,
        **terms.columns,
    )
    group.members.filter(user__in=seated, wish=Member.Wish.IN).update(wish=Member.Wish.ASK)
    with changing(last) as last:
        with changing(game, resets_idle=True) as game:
            game.links.create(purpose=Link.Purpose.INVITATION)
            for person in seated:
                seating.add_person(game, person, contribution if person == dealer else None)
            seating.add_bots(game, bots)
            seating.deal_if_full(game)
        _call_the_others(group, last, game, members, dealer)
    return game


def _who_is_in(members: list[Member], dealer: User | None) -> list[User]:
    """List the people to seat in the next game, with the dealer first.

    A member who is away is left out, but stays signed up for a later game.
    """
    wishing = (member.user for member in members if member.wish != Member.Wish.ASK)
    others = [user for user in wishing if user and user != dealer and not user.is_away]
    return ([dealer, *others] if dealer else others)[:MAX_SEATS]


def _check_limits(group: Group, dealer: User | None) -> None:
    if groups.open_games(group).count() >= Group.MOST_OPEN_GAMES:
        too_many = _("A group can have %(n)d games at once. Finish or cancel one first.")
        raise Refused(too_many % {"n": Group.MOST_OPEN_GAMES})
    if dealer:
        tables.NEW_TABLES.spend(dealer.pk)
    GAMES.spend(group.pk)


def _terms_after(last: Game, members: list[Member], seated: list[User]) -> tuple[Terms, int]:
    """Return the next game's terms and its number of bots.

    The terms are the last game's, at a larger table if more people are expected. Bots get the seats
    that nobody is expected to take.
    """
    in_group = {member.user_id for member in members}
    lately = Game.objects.filter(group=last.group_id, number__gt=last.number - REGULAR_WITHIN)
    # The credits find those who have changed browser since they played.
    regulars = in_group & {
        *lately.values_list("seats__user", flat=True),
        *lately.values_list("credits__member__user", flat=True),
    }
    expected = regulars | {person.pk for person in seated}
    people = min(len(expected if len(expected) > 1 else expected | in_group), MAX_SEATS)
    terms = resized(last.terms, people) if people > last.size else last.terms
    bots = terms.table.seats - people
    if not last.is_dealt:  # its free seats were meant for friends
        bots = min(bots, last.seats.exclude(bot="").count())
    return terms, bots


def _call_the_others(
    group: Group, last: Game, game: Game, members: list[Member], dealer: User | None
) -> None:
    """Tell the locked last game's players of their rematch, and the other members of the game."""
    others = {member.user_id for member in members if member.user != dealer}
    if last.is_finished and not (last.rematch and last.rematch.is_open):
        last.rematch = game
        missing = list(last.seats.filter(user__in=others).exclude(user__seats__game=game))
        if tables.INVITATIONS.allows(last.pk):
            queue.tell(last, missing, NoticeKind.REMATCH)
        others -= {seat.user_id for seat in missing}
    if game.in_lobby and CALLS.allows(group.pk):
        group_queue.tell(group, others, NoticeKind.NEXT_GAME, game.pk)
        group_queue.tell_webhook(group, NoticeKind.CHAT_NEXT_GAME, game.pk)
