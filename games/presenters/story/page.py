"""A finished game's story: its headline and highlights, and all that is folded under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.urls import reverse

from games.presenters.paths import Purpose, address_of, game_path
from games.presenters.previews import Preview, result_preview
from games.presenters.share_texts import Share, result
from games.presenters.table import log
from games.presenters.table.messages import ChatMessage, chat_messages
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.events import EventKind
from games.rules.view import SeatView
from games.selectors import groups, links, standings
from games.selectors.analysis import awards_by_seat
from games.selectors.log import logged_events
from games.selectors.state import record_of, state_of

from .analysis import AnalysisPanel, analysis_panel
from .awards import GivenAward, given_awards
from .headline import headline
from .highlights import ToldHighlight, told_highlights
from .results import teams_of
from .trail import my_trail
from .unmasking import Unmasking, unmasking

# Larger teams would push the highlights off a phone's screen, so their names are folded away.
_MOST_NAMES_ON_TOP = 12


@dataclass(frozen=True)
class NamedPlayer:
    name: str
    code: str  # of their player's page, if the reader may open it


@dataclass(frozen=True)
class FinalTeam:
    suit: str
    points: int
    members: list[NamedPlayer]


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
    teams: list[FinalTeam]
    analysis: AnalysisPanel
    tricks: list[WonTrick]
    final_war_path: str
    announcements: list[log.LogLine]
    chat: list[ChatMessage]
    proof: Proof | None
    may_share: bool
    share_link: str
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
        return sum(len(team.members) for team in self.teams) <= _MOST_NAMES_ON_TOP


def story_page(visit: Visit) -> StoryPage:
    game = visit.game
    view = visit.view
    roster = visit.roster
    happened = logged_events(game)
    ends = [logged.move + 1 for logged in happened if logged.event.kind is EventKind.TRICK_WON]
    replay = partial(game_path, "replay", game.code, visit.key)
    codes = _player_codes(visit)
    may_share = bool(visit.seat) or groups.held_to_end(game, visit.reader)
    return StoryPage(
        teams=_teams(view, visit.names, codes),
        analysis=analysis_panel(visit),
        tricks=[
            WonTrick(trick.winner.card, replay(at=end, point=1))
            for trick, end in zip(view.tricks, ends, strict=True)
        ],
        final_war_path=replay(at=ends[-1], auto=1) if ends[-1] < game.move_count else "",
        announcements=log.announcement_lines(roster),
        chat=visit.heard(chat_messages(game, visit.seats, roster, visit.seat))[::-1],
        proof=_proof(visit),
        may_share=may_share,
        share_link=address_of(game, Purpose.RESULT) if may_share else "",
        has_spectators=any(links.of(game, one) for one in (Purpose.SPECTATOR, Purpose.SCREEN)),
        season_path=_season_path(visit),
        share=result(game) if may_share else None,
        preview=result_preview(game, visit.link),
        headline=headline(game, visit.seats),
        highlights=told_highlights(state_of(game, visit.seats), happened, roster),
        awards=given_awards(awards_by_seat(game).items(), dict(enumerate(visit.names))),
        unmasking=unmasking(visit.roster.verdict, visit.names),
        trail=my_trail(visit),
    )


def _player_codes(visit: Visit) -> dict[int, str]:
    """People's codes by seat number. Only those who played get links to each other's pages."""
    credits = standings.credits_at(visit.game)
    if visit.reader not in (credit.member.user_id for credit in credits):
        return {}
    return {c.seat: c.member.user.code for c in credits if c.held_to_end and c.member.user}


def _season_path(visit: Visit) -> str:
    season = standings.season_of(visit.game) if visit.member else None
    return reverse("season", args=season) if season else ""


def _teams(view: SeatView, names: tuple[str, ...], codes: dict[int, str]) -> list[FinalTeam]:
    return [
        FinalTeam(
            team.suit, team.points, [NamedPlayer(names[n], codes.get(n, "")) for n in team.seats]
        )
        for team in teams_of(view, names)
    ]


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
