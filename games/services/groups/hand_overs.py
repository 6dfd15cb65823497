"""Hand-overs pass a member's place, or a single seat, to another browser.

A hand-over starts from a request that a member answers, from a seat's link, or from an admin. In a
group, all three end in `_carry_out`, so they share their checks and notices, and the former holder
can undo any of them.
"""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, NotAllowed, Refused, TooOften
from accounts.common.limits import DAY, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Game, Group, HandOver, Link, Member, Seat
from games.notices import group_queue, queue
from games.selectors import groups, hand_overs, links
from games.services.changes import changing, changing_all, changing_privately
from games.services.checks import Actor, Admin, refuse_removed, require_host, require_running
from games.services.lobby import seating
from games.services.table import seats

from . import membership, merging, people

State = HandOver.State

MOST_FOR_A_MEMBER = 3
MOST_FOR_A_GROUP = 20
# The group's page shows every request, so nothing is lost when this limit drops a notice.
NOTICES = Limit("claim notices", 5, DAY)  # whoever answers


# Hand-overs that a member grants


@transaction.atomic
def ask(group: Group, member_pk: int, taker: User) -> HandOver:
    """Ask for a member's place. The member hears nothing unless it is granted."""
    taker = hold_person(taker)
    group = membership.hold_group(group)
    member = membership.member_numbered(group, member_pk)
    _check_taker(group, member, taker)
    waiting = hand_overs.asked().filter(group=group)
    if earlier := waiting.filter(member=member, taker=taker).first():
        return earlier
    waiting.filter(taker=taker).delete()
    if (
        waiting.filter(member=member).count() >= MOST_FOR_A_MEMBER
        or waiting.count() >= MOST_FOR_A_GROUP
    ):
        raise TooOften(_("The host has too many requests to answer. Ask them to do that first."))
    taken = set(waiting.values_list("number", flat=True))
    number = secrets.choice([number for number in range(100, 1000) if number not in taken])
    request = group.hand_overs.create(member=member, taker=taker, number=number)
    vouchers = sorted(filter(None, hand_overs.vouchers_for(member, group) - {taker.pk}))
    group_queue.tell(group, filter(NOTICES.allows, vouchers), NoticeKind.CLAIM, request.pk)
    _show_at_the_tables(group)
    return request


@transaction.atomic
def withdraw_request(group: Group, taker: User) -> None:
    group = membership.hold_group(group)
    if not (waiting := hand_overs.asked().filter(group=group, taker=taker)):
        raise AlreadySo
    for request in waiting:
        _answer(request, State.REFUSED)
    _show_at_the_tables(group)


@transaction.atomic
def refuse(group: Group, by: User, request_pk: int) -> None:
    _answer(_request(membership.hold_group(group), by, request_pk), State.REFUSED)
    _show_at_the_tables(group)


@transaction.atomic
def grant(group: Group, by: User, request_pk: int) -> Member:
    taker = _request(group, by, request_pk).taker
    assert taker
    hold_person(taker)
    group = membership.hold_group(group)
    request = _request(group, by, request_pk)
    _carry_out(group, request, by)
    assert request.member
    return request.member


def _show_at_the_tables(group: Group) -> None:
    """Have the group's open tables drawn anew, since they show the requests that wait."""
    with changing_all(groups.open_game_ids(group)):
        pass


def _request(group: Group, by: User, pk: int) -> HandOver:
    if request := hand_overs.to_be_answered_by(by.pk).filter(group=group, pk=pk).first():
        return request
    membership.require_group_host(group, by)
    raise Refused(_("That request has been answered already, or is too old."))


# Hand-overs by a seat's link


@transaction.atomic
def offer_seat(game: Game, by: User, number: int, *, to_its_holder: bool) -> Link:
    """Make a link that gives a seat to a substitute, or its holder's whole place back to them."""
    group = membership.hold_group_to_join(game, by)
    with changing_privately(game) as game:
        require_running(game)
        require_host(game, by)
        seat = seats.numbered(game, number)
        member = _place_behind(group, seat) if to_its_holder else None
        if group and member and by.pk not in hand_overs.vouchers_for(member, group):
            raise NotAllowed(_("Only the group’s host can do that."))
        if links.of(game, Link.Purpose.SEAT).filter(seat=number).exists():
            raise AlreadySo
        return game.links.create(purpose=Link.Purpose.SEAT, seat=number, member=member)


def withdraw_offer(game: Game, by: User, number: int) -> None:
    with changing_privately(game) as game:
        require_running(game)
        require_host(game, by)
        if not links.of(game, Link.Purpose.SEAT).filter(seat=number).withdraw():
            raise AlreadySo


@transaction.atomic
def take_seat(link: Link, taker: User) -> None:
    """Hand over what a seat's link offers, to whoever has opened it."""
    assert link.game
    assert link.seat is not None
    taker = hold_person(taker)
    group = membership.hold_group_to_join(link.game, taker)
    stored = Link.objects.filter(pk=link.pk)
    if stored.filter(used_by=taker).exists():
        return  # the first half of a double click has done it
    # Games are locked before their links. These locks last until the transaction ends.
    with changing_all(groups.open_game_ids(group) if group else [link.game.pk]):
        is_taken = not stored.working().update(used_by=taker, ends_at=timezone.now())
    if is_taken:
        raise Refused(_("Sorry, that seat has just been taken."))
    _give(group, link.game, link.seat, stored.get().member, taker, by=taker)


# Hand-overs by an admin


@transaction.atomic
def give_seat(game: Game, by: Admin, number: int, taker: User, *, is_its_holder: bool) -> None:
    taker = hold_person(taker)
    group = membership.hold_group_to_join(game, taker)
    require_running(game)
    member = _place_behind(group, seats.numbered(game, number)) if is_its_holder else None
    _give(group, game, number, member, taker, by)
    game = Game.objects.get(pk=game.pk)  # the hand-over has changed it
    queue.tell(game, game.seats.filter(user=taker), NoticeKind.SEATED)


# Steps that all three kinds share


def _give(
    group: Group | None, game: Game, number: int, member: Member | None, taker: User, by: Actor
) -> None:
    if not group:  # a practice game, where nobody has a place to keep
        _pass_seat(game, number, taker, by)
    elif member:
        _carry_out(group, HandOver(group=group, member=member, taker=taker), by)
    else:
        _carry_out(group, HandOver(group=group, game=game, seat=number, taker=taker), by)


def _carry_out(group: Group, hand_over: HandOver, by: Actor) -> None:
    """Give the taker the place or the seat in a locked group, and note who can undo that."""
    member, taker = hand_over.member, hand_over.taker
    assert taker
    if not member:
        assert hand_over.game
        hand_over.former = _pass_seat(hand_over.game, hand_over.seat or 0, taker, by)
        _answer(hand_over, State.GRANTED)
        return
    _check_taker(group, member, taker)
    hand_over.former = member.user
    hand_over.was_host = member.user_id == group.host_id
    _answer(hand_over, State.GRANTED)
    hand_overs.asked().filter(member=member).update(state=State.REFUSED)
    _pass_place(group, member, taker, by)
    told = {*groups.people_in(group), hand_over.former_id} - {getattr(by, "pk", None)}
    group_queue.tell(group, told, NoticeKind.HANDED_BACK, hand_over.pk)


@transaction.atomic
def undo(group: Group, former: User) -> None:
    """Give the person back the place that was handed over from them here, or else their seats."""
    former = hold_person(former)
    group = membership.hold_group(group)
    undoable = hand_overs.undoable(former.pk).filter(group=group)
    if not undoable.filter(was_host=True).exists():
        refuse_removed(group.pk, former.pk)
    if of_place := undoable.exclude(member=None).first():
        _take_place_back(group, of_place, former)
    elif of_seat := undoable.first():
        assert of_seat.game
        _undo_with_later_ones(of_seat)
        _pass_seat(of_seat.game, of_seat.seat or 0, former, former)
    else:
        raise Refused(_("There is nothing to undo."))


def _take_place_back(group: Group, hand_over: HandOver, former: User) -> None:
    member = hand_over.member
    assert member
    # Nothing that was done in the host's name can keep the host out.
    if member.status == Member.Status.REMOVED and not hand_over.was_host:
        raise Refused(
            _("The host has since removed whoever had your place. Ask them to lift that.")
        )
    told = {*groups.people_in(group)} - {former.pk}
    _undo_with_later_ones(hand_over)
    member.status = Member.Status.ACTIVE
    _pass_place(group, member, former, former, undone=hand_over)
    # Whoever had the place may have offered other people's seats in its name.
    links.to_seats_in(group).withdraw()
    if hand_over.was_host or not group.host_id:
        group.host = former
        group.save(update_fields=["host"])
    people.rename(former, [group])
    group_queue.tell(group, told, NoticeKind.TAKEN_BACK, hand_over.pk)


def _undo_with_later_ones(hand_over: HandOver) -> None:
    """Mark a hand-over as undone, together with later ones of the same place or seat.

    Otherwise the later holders could undo theirs, and take it away again.
    """
    same = HandOver.objects.filter(
        member=hand_over.member, game=hand_over.game, seat=hand_over.seat, state=State.GRANTED
    )
    same.filter(pk__gte=hand_over.pk).update(state=State.UNDONE, answered_at=timezone.now())


def _pass_seat(game: Game, number: int, new: User, by: Actor) -> User | None:
    """Put a person in one seat of a running game, and return whoever had it before."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        seat = seats.numbered(game, number)
        seats.seat_person(game, seat, new, by)
    # Somebody who is back in a seat has nothing more to undo there.
    hand_overs.undoable(new.pk).filter(game=game).update(state=State.UNDONE)
    return seat.user


def _pass_place(
    group: Group, member: Member, new: User, by: Actor, undone: HandOver | None = None
) -> None:
    """Move a place, and its seats in the open games, to a taker or back to its owner."""
    old = member.user
    with changing_all(ids := groups.open_game_ids(group), resets_idle=ids) as games:
        for game in games:
            if game.is_open and (seat := hand_overs.seat_of_place(game, old, undone)):
                _pass_with_place(game, seat, new, by, is_owner=bool(undone))
    if second := group.members.filter(user=new).exclude(pk=member.pk).first():
        merging.fold(second, into=member)
    if old and group.host_id == old.pk:
        group.host = new
        group.save(update_fields=["host"])
    member.user = new
    member.save()
    # The right to take a seat back from a substitute moves with the place.
    hand_overs.undoable().filter(group=group, member=None, former=old).update(former=new)


def _pass_with_place(game: Game, seat: Seat, new: User, by: Actor, *, is_owner: bool) -> None:
    """Move a seat to the person who is taking over its holder's place.

    If they may not have the seat, the hand-over is refused. The exception is an owner who is taking
    their place back: that always succeeds, and a bot gets the seat.
    """
    if seat.user_id and game.host_id == seat.user_id:
        game.host = new
    if seat.user_id and not (is_owner or new.colour or new.emblem):
        # The same person keeps their look, so that the others still know them.
        new.colour, new.emblem = seat.look
        new.save(update_fields=["colour", "emblem"])
    if game.in_lobby:
        double = game.seats.filter(user=new).first()
        game.seats.filter(user__in=[seat.user, new]).delete()
        seating.add_person(game, new, double.contribution if double else None)
        return
    try:
        seats.seat_person(game, seat, new, by)
    except Refused:
        if not is_owner:
            raise
        if seat.user_id:
            seats.vacate(game, seat, by)


def _place_behind(group: Group | None, seat: Seat) -> Member:
    if not (member := groups.active_member(group.pk if group else None, seat.user_id)):
        raise Refused(_("There is no such member."))
    return member


def _check_taker(group: Group, member: Member, taker: User) -> None:
    refuse_removed(group.pk, taker.pk)
    if not (member.is_active and member.user and member.user.is_active):
        raise Refused(_("There is no such member."))
    if member.user == taker:
        raise Refused(_("That place is yours already."))
    was_dealt_in = group.games.filter(groups.had_a_seat(taker.pk), started_at__isnull=False)
    own_place = group.members.filter(user=taker)
    has_played = own_place.filter(credits__isnull=False).exists() or (own_place and was_dealt_in)
    if has_played or group.host_id == taker.pk:
        raise Refused(
            _("That browser has played here already. Only a code or an email can join the two.")
        )
    # Two places would become one, and either's former holder could then take both.
    if hand_overs.undoable_places_of(taker).filter(group=group).exclude(member=member).exists():
        raise Refused(_("That browser has had another place in this group."))


def _answer(hand_over: HandOver, state: State) -> None:
    hand_over.state = state
    hand_over.answered_at = timezone.now()
    hand_over.save()
