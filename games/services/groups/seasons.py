"""Counting a locked group's games into its seasons, and ending those."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Credit, Game, Group, HandOver, Member, Result, Season
from games.notices import group_queue
from games.selectors import groups
from games.selectors.roster import HANDOVERS
from games.services.checks import Actor

from . import membership


def count(group: Group, game: Game) -> None:
    """Credit a locked, finished game to everybody who held a seat in it.

    Like practice, a game that one person played against bots does not count.
    """
    game.is_uncounted = False
    held = _seats_held(group, game)
    if game.credits.exists() or len({number for number, _to_the_end in held.values()}) < 2:
        return
    end_if_due(group, game.ended_at or timezone.now())
    season = _running_season(group) or group.seasons.create(number=group.seasons.count() + 1)
    stored = Result.objects.filter(seat__game=game).select_related("seat")
    results = {result.seat.number: result for result in stored}
    Credit.objects.bulk_create(
        Credit(
            season=season,
            game=game,
            member=member,
            seat=number,
            team=results[number].team,
            place=results[number].place,
            tricks=results[number].tricks,
            held_to_end=to_the_end,
            awards=results[number].awards if to_the_end else [],
        )
        for member, (number, to_the_end) in held.items()
    )
    season.games += 1
    season.save(update_fields=["games"])
    if season.games >= group.season_length:
        _end(group)


@transaction.atomic
def set_length(group: Group, by: Actor, games: int, ends_at: datetime | None) -> None:
    """Set the season to end at `ends_at`, or else after this many games.

    A season that has already had enough games ends at once.
    """
    group = membership.hold_as_host(group, by)
    group.season_games = games
    group.season_ends_at = ends_at
    group.save(update_fields=["season_games", "season_ends_at"])
    season = _running_season(group)
    if season and season.games >= group.season_length:
        _end(group)


def end_if_due(group: Group, now: datetime) -> None:
    if group.season_ends_at and group.season_ends_at <= now:
        _end(group)


def _end(group: Group) -> None:
    """End the season and announce its champion. The next season ends by its number of games."""
    group.season_ends_at = None
    group.save(update_fields=["season_ends_at"])
    if season := _running_season(group):
        season.ended_at = timezone.now()
        season.save(update_fields=["ended_at"])
        group_queue.tell(group, groups.people_in(group), NoticeKind.CHAMPION, season.pk)
        group_queue.tell_webhook(group, NoticeKind.CHAT_CHAMPION, season.pk)


def _running_season(group: Group) -> Season | None:
    return group.seasons.filter(ended_at=None).first()


def _seats_held(group: Group, game: Game) -> dict[Member, tuple[int, bool]]:
    """Each member's seat in a game, and whether they held it to the end."""
    handovers = game.announcements.filter(kind__in=HANDOVERS)
    at_the_end = list(game.seats.values_list("user", "number"))
    # A substitution that was undone counts as if it had never been.
    substitutions = group.hand_overs.filter(game=game, state=HandOver.State.UNDONE)
    undone = set(substitutions.values_list("taker", "seat"))
    earlier = [held for held in handovers.values_list("former", "seat") if held not in undone]
    seats = [*earlier, *at_the_end]
    people = User.objects.in_bulk([person for person, _number in seats if person])
    # A place that was handed back during the game is one member in two browsers.
    handed = group.hand_overs.filter(
        member__isnull=False, former__isnull=False, answered_at__gte=game.started_at
    )
    places = {
        person: hand_over.member
        for hand_over in handed.select_related("member")
        for person in (hand_over.former_id, hand_over.taker_id)
    }
    # If a member held two seats, the one that they held at the end is listed last, so it counts.
    return {
        places.get(person) or membership.place_of(group, people[person]): (
            number,
            (person, number) in at_the_end,
        )
        for person, number in seats
        if person and number is not None
    }
