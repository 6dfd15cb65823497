"""What a player's page says of them, as far as its viewer may know."""

import math
from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from accounts.models import User
from games.models import Credit, Result

from . import pairs, standings
from .pairs import Pair
from .standings import Totals

# Everything but totals and awards covers only this many games, so that the page stays quick.
LATEST_GAMES = 100
FACES = range(1, 7)


class Career(NamedTuple):
    totals: Totals
    awards: list[tuple[str, int]]  # how often they have had each, the most frequent first
    form: tuple[bool, ...]
    best_partner: Pair | None
    nemesis: Pair | None
    # The sums of their results' columns, and of each face of the dice as `face_1` and so on.
    figures: dict[str, int]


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
        totals=standings.totals_by_person(own).get(player, Totals()),
        awards=_awards(own),
        form=pairs.form_of(player.pk, games),
        best_partner=pairs.best_partner(met),
        nemesis=pairs.nemesis(met),
        figures=_figures(player, shared, is_own_page=viewer == player),
    )


def luck(ones: int, dice: int) -> float:
    """How many standard deviations the number of ones lies from a sixth."""
    return (ones - dice / 6) / math.sqrt(dice * 5 / 36) if dice else 0


def _awards(credits: QuerySet[Credit]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for awards, times in credits.values_list("awards").annotate(Count("pk")).order_by():
        counts.update(dict.fromkeys(awards, times))
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _figures(player: User, games: list[int], *, is_own_page: bool) -> dict[str, int]:
    held = Credit.objects.filter(
        game=OuterRef("seat__game"),
        seat=OuterRef("seat__number"),
        member__user=player,
        held_to_end=True,
    )
    # In some games the players were promised that their guesses stay private.
    may_be_shown = None if is_own_page else Q(seat__game__shows_guesses=True)
    open_columns = ("wars", "wars_won", "crowns", "crowns_to_own_suit", "answers", "seconds_waited")
    sums = {
        **{name: Sum(name) for name in open_columns},
        **{name: Sum(name, filter=may_be_shown) for name in ("guesses", "guesses_right")},
        **{f"face_{face}": Sum(Cast(KT(f"faces__{face - 1}"), IntegerField())) for face in FACES},
    }
    results = Result.objects.filter(Exists(held), seat__game__in=games)
    totals = results.aggregate(**{f"all_{name}": total for name, total in sums.items()})
    return {name: int(totals[f"all_{name}"] or 0) for name in sums}


def person(pk: int) -> User | None:
    return User.objects.filter(pk=pk).first()
