"""What the seats are called, now and earlier in the game."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.deduction.guesses import Verdict
from games.looks import Look, default_look
from games.models import Announcement, AnnouncementKind, Game, HandOver, Seat

from .log import LoggedAnnouncement, logged_announcements

HANDOVERS = (AnnouncementKind.BOT_SEATED, AnnouncementKind.PERSON_SEATED)


class SeatChange(NamedTuple):
    """A seat passing to another person or a bot."""

    pk: int
    after_moves: int
    seat: int
    former: int | None
    former_name: str


class Roster(NamedTuple):
    """The seats' names through a game, so that a move stays with whoever made it."""

    names: tuple[str, ...]
    handovers: tuple[SeatChange, ...] = ()
    # All of the game's announcements, which the log needs too.
    announcements: tuple[LoggedAnnouncement, ...] = ()
    looks: tuple[Look, ...] = ()
    away_until: Mapping[int, datetime] = {}  # by seat, as it is now
    verdict: Verdict = Verdict()  # on their guesses, once those may be shown

    def at(self, move: int) -> tuple[str, ...]:
        """The names when this move was made."""
        return self._before([h for h in self.handovers if h.after_moves > move])

    def looks_at(self, move: int) -> tuple[Look, ...]:
        """The seats' looks at this move. An earlier occupant's look is not kept, so they get a
        default.
        """
        changed_hands = {
            handover.seat for handover in self.handovers if handover.after_moves > move
        }
        return tuple(
            default_look(seat) if seat in changed_hands else look
            for seat, look in enumerate(self.looks)
        )

    def bots_at(self, move: int, bots_now: Collection[int]) -> set[int]:
        """The seats that played by themselves when this move was made."""
        bots = set(bots_now)
        for later in reversed(self.announcements):
            if later.after_moves <= move or later.seat is None:
                continue
            followed_a_bot = later.kind in HANDOVERS and later.former_name and not later.former
            if followed_a_bot or later.kind == AnnouncementKind.AUTOPILOT_OFF:
                bots.add(later.seat)
            elif later.kind in (*HANDOVERS, AnnouncementKind.AUTOPILOT_ON):
                bots.discard(later.seat)
        return bots

    def at_announcement(self, pk: int) -> tuple[str, ...]:
        return self._before([h for h in self.handovers if h.pk > pk])

    def renamed_to(self, pk: int, seat: int) -> str:
        """The name that a seat got with this announcement, whatever it was called after that."""
        later = (entry for entry in self.announcements if entry.pk > pk and entry.seat == seat)
        names = (entry.former_name for entry in later if entry.former_name)
        return next(names, self.at_announcement(pk)[seat])

    def _before(self, handovers: Sequence[SeatChange]) -> tuple[str, ...]:
        if not handovers:
            return self.names
        formers = {h.seat: h.former_name for h in reversed(handovers)}
        return tuple(formers.get(seat, name) for seat, name in enumerate(self.names))


def roster_of(game: Game, seats: Sequence[Seat]) -> Roster:
    announced = tuple(logged_announcements(game))
    handovers = (
        SeatChange(pk, after_moves, seat, former, name or seats[seat].anonymous)
        for pk, after_moves, kind, seat, _by_admin, former, name in announced
        if kind in HANDOVERS and seat is not None
    )
    looks = tuple(seat.look for seat in seats)
    away = {seat.number: seat.back_on for seat in seats if seat.back_on and game.is_open}
    return Roster(tuple(map(str, seats)), tuple(handovers), announced, looks, away)


def once_sat_at(game: Game, user: int | None) -> bool:
    return bool(user) and seen_by(game, user).filter(seat__isnull=False).exists()


def seen_by(game: Game, user: int | None) -> QuerySet[Announcement]:
    """The announcements that show a person to have seen a hand, also in an earlier browser."""
    earlier = HandOver.objects.filter(
        group=game.group_id, member__user=user, state=HandOver.State.GRANTED
    )
    return game.announcements.filter(Q(former=user) | Q(former__in=earlier.values("former")))
