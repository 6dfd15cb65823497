"""A finished game's story: its headline and highlights, and all that is folded under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.urls import reverse

from games.presenters.paths import Purpose, game_path
from games.presenters.previews import Preview, result_preview
from games.presenters.share_texts import Share, result
from games.presenters.table import log
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.events import EventKind
from games.selectors import groups, standings
from games.selectors.analysis import awards_by_seat
from games.selectors.log import logged_events
from games.selectors.standings import CreditAt
from games.selectors.state import record_of, state_of

from .analysis import AnalysisPanel, analysis_panel
from .highlights import ToldHighlight, told_highlights
from .results import GivenAward, TeamResult, Unmasking, given_awards, teams_of, unmasking
from .trail import my_trail

# Larger teams would push the highlights off a phone's screen, so their names are folded away.
_MOST_NAMES_ON_TOP = 12


@dataclass(frozen=True)
class WonTrick:
    card: Card
    path: str


@dataclass(frozen=True)
class Proof:
    holds: bool
    seed: str
    contributors: list[str]


@dataclass(frozen=True)
class StoryPage:
    teams: list[TeamResult]
    analysis: AnalysisPanel
    tricks: list[WonTrick]
    final_war_path: str
    announcements: list[log.LogLine]
    proof: Proof | None
    may_share: bool
    has_spectators: bool  # another link opens the game, and shows its chat
    season_path: str
    share: Share | None
    preview: Preview | None
    headline: str
    highlights: Sequence[ToldHighlight]
    awards: Sequence[GivenAward]
    unmasking: Unmasking | None
    trail: str

    @property
    def has_small_teams(self) -> bool:
        return sum(len(team.names) for team in self.teams) <= _MOST_NAMES_ON_TOP


def story_page(visit: Visit) -> StoryPage:
    game = visit.game
    state = visit.state = state_of(game, visit.seats)
    view = visit.view
    roster = visit.roster
    happened = logged_events(game)
    ends = [logged.move + 1 for logged in happened if logged.event.kind is EventKind.TRICK_WON]
    replay = partial(game_path, "replay", game.code, visit.key)
    credits = standings.credits_at(game)
    may_share = bool(visit.seat) or groups.held_to_end(game, visit.reader)
    return StoryPage(
        teams=teams_of(view, visit.names, _player_codes(visit, credits)),
        analysis=analysis_panel(visit),
        tricks=[
            WonTrick(trick.winner.card, replay(at=end, point=1))
            for trick, end in zip(view.tricks, ends, strict=True)
        ],
        final_war_path=replay(at=ends[-1], auto=1) if ends[-1] < game.move_count else "",
        announcements=log.announcement_lines(roster),
        proof=_proof(visit),
        may_share=may_share,
        has_spectators=Purpose.SPECTATOR in visit.links or Purpose.SCREEN in visit.links,
        season_path=_season_path(visit, credits),
        share=result(visit) if may_share else None,
        preview=result_preview(game, visit.link),
        headline=visit.public.headline,
        highlights=told_highlights(state, happened, roster),
        awards=given_awards(awards_by_seat(game).items(), dict(enumerate(visit.names))),
        unmasking=unmasking(visit.roster.verdict, visit.names),
        trail=my_trail(visit),
    )


def _player_codes(visit: Visit, credits: list[CreditAt]) -> dict[int, str]:
    """People's codes by seat number. Only those who played get links to each other's pages."""
    has_played = any(credit.user == visit.reader for credit in credits)
    return {credit.seat: credit.code for credit in credits if has_played and credit.held_to_end}


def _season_path(visit: Visit, credits: list[CreditAt]) -> str:
    if not (credits and visit.member and visit.game.group):
        return ""
    return reverse("season", args=[visit.game.group.code, credits[0].season])


def _proof(visit: Visit) -> Proof | None:
    record = record_of(visit.game, visit.seats)
    if not record.chance:
        return None
    try:
        record.chance.check(record.deal, record.moves)
        holds = True
    except ValueError:
        holds = False
    # A seat's randomness came from its first occupant.
    first_names = visit.roster.at_announcement(0)
    contributors = [first_names[seat.number] for seat in visit.seats if seat.contribution]
    return Proof(holds, record.chance.seed, contributors)
