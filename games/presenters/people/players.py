"""A player's page, and the standings across all of one's groups."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games import words
from games.presenters.groups.seasons import StandingRow
from games.presenters.story.results import award_name, award_sign
from games.selectors import career, standings
from games.selectors.pairs import Pair
from games.selectors.standings import Totals

DICE_TO_JUDGE_LUCK = 30


class AwardCount(NamedTuple):
    sign: str
    name: str
    times: int


class Counterpart(NamedTuple):
    """Somebody whom the player has often sat with or against."""

    code: str
    name: str
    record: Pair


class FaceCount(NamedTuple):
    face: int
    rolled: int
    expected: float


@dataclass(frozen=True)
class PlayerPage:
    name: str
    totals: Totals
    form: tuple[bool, ...]
    awards: list[AwardCount]
    best_partner: Counterpart | None
    nemesis: Counterpart | None
    figures: list[tuple[str, str]]  # each with its label
    faces: list[FaceCount]
    luck: float | None  # in standard deviations
    latest_games: int = career.LATEST_GAMES

    @property
    def recent_wins(self) -> int:
        return sum(self.form)

    @property
    def ones(self) -> FaceCount:
        return self.faces[0]


def player_page(viewer: User, player: User) -> PlayerPage:
    found = career.career_of(viewer, player)
    rolled = {face: found.figures[face] for face in range(1, 7)}
    dice = sum(rolled.values())
    expected = round(dice / 6, 1) if dice < 60 else round(dice / 6)
    return PlayerPage(
        name=player.name,
        totals=found.totals,
        form=found.form,
        awards=[AwardCount(award_sign(name), award_name(name), n) for name, n in found.awards],
        best_partner=_counterpart(found.best_partner),
        nemesis=_counterpart(found.nemesis),
        figures=_figure_rows(found.figures),
        faces=[FaceCount(face, times, expected) for face, times in rolled.items()] if dice else [],
        luck=career.luck(rolled[1], dice) if dice >= DICE_TO_JUDGE_LUCK else None,
    )


def standing_rows(viewer: User) -> list[StandingRow]:
    totals = standings.totals_by_person(standings.credits_seen_by(viewer))
    return [
        StandingRow(rank, name, code, code == viewer.code, sums)
        for rank, (code, name), sums in standings.ranked(totals)
    ]


def _counterpart(pair: Pair | None) -> Counterpart | None:
    other = career.person(pair.other) if pair else None
    return Counterpart(other.code, other.name, pair) if pair and other else None


def _figure_rows(sums: Counter[str | int]) -> list[tuple[str, str]]:
    """The rows that have something to count."""
    shares = (
        (_("Wars won"), "wars_won", "wars"),
        (_("Crowns to own suit"), "crowns_to_own_suit", "crowns"),
        (_("Teams guessed right"), "guesses_right", "guesses"),
    )
    rows = [
        (label, f"{sums[part]} / {sums[whole]}") for label, part, whole in shares if sums[whole]
    ]
    if sums["answers"]:
        mean = timedelta(seconds=sums["seconds_waited"] // sums["answers"])
        rows.append((_("Mean time to move"), words.duration(mean)))
    return rows
