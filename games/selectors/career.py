"""What a player's page says of them, as far as its viewer may know."""

import math
from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import Credit, Result

from . import pairs, standings
from .pairs import Pair
from .standings import Totals

# Everything but totals and awards covers only this many games, so that the page stays quick.
LATEST_GAMES = 100
_OPEN_FIGURES = ("wars", "wars_won", "crowns", "crowns_to_own_suit", "answers", "seconds_waited")
_GUESSES = ("guesses", "guesses_right")


class Career(NamedTuple):
    totals: Totals
    awards: list[tuple[str, int]]  # how often they have had each, the most frequent first
    form: tuple[bool, ...]
    best_partner: Pair | None
    nemesis: Pair | None
    # The sums of their results' columns, by name, and how often they rolled each face.
    figures: Counter[str | int]


def career_of(viewer: User, player: User) -> Career:
    seen = standings.credits_seen_by(viewer)
    own = seen.filter(member__in=player.memberships.values("pk"))
    latest = list(own.order_by("-pk").values_list("game", flat=True)[:LATEST_GAMES])
    with_people = Credit.objects.filter(game__in=latest, member__user__isnull=False)
    games = pairs.games_of(with_people, "member__user")
    met = pairs.pairs_of(games, only=player.pk)
    # How somebody played is known only to those who were at the table.
    shared = [game[0].game for game in games if any(entry.player == viewer.pk for entry in game)]
    return Career(
        totals=standings.totals_of(own),
        awards=_awards(own),
        form=pairs.forms_in(games)[player.pk],
        best_partner=pairs.best_partner(met),
        nemesis=pairs.nemesis(met),
        figures=_figures(player, shared, is_own_page=viewer == player),
    )


def luck(ones: int, dice: int) -> float:
    """How many standard deviations the number of ones lies from a sixth."""
    return (ones - dice / 6) / math.sqrt(dice * 5 / 36)


def _awards(credits: QuerySet[Credit]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for awards, times in credits.values_list("awards").annotate(Count("pk")).order_by():
        counts.update(dict.fromkeys(awards, times))
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _figures(player: User, games: list[int], *, is_own_page: bool) -> Counter[str | int]:
    held = Credit.objects.filter(
        game=OuterRef("seat__game"),
        seat=OuterRef("seat__number"),
        member__user=player,
        held_to_end=True,
    )
    results = Result.objects.filter(Exists(held), seat__game__in=games)
    sums: Counter[str | int] = Counter()
    for result in results.values("faces", "seat__game__shows_guesses", *_OPEN_FIGURES, *_GUESSES):
        # In some games the players were promised that their guesses stay private.
        shows_guesses = is_own_page or result["seat__game__shows_guesses"]
        names = _OPEN_FIGURES + _GUESSES if shows_guesses else _OPEN_FIGURES
        sums.update({name: result[name] for name in names})
        sums.update(dict(enumerate(result["faces"], start=1)))
    return sums


def person(pk: int) -> User | None:
    return User.objects.filter(pk=pk).first()
