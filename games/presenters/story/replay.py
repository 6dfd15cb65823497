"""One moment of a game's replay. Before the end, it is seen only through the reader's own eyes."""

from dataclasses import dataclass, replace

from games.presenters.table.show import Reel
from games.presenters.table.stage import Stage
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.view import SeatView
from games.selectors.felt import hand_at
from games.selectors.log import trick_starts


@dataclass(frozen=True)
class ReplayPosition:
    """Where the replay stands and where each button leads, all as counts of moves."""

    at: int
    last: int
    earlier: int
    later: int
    earlier_trick: int
    later_trick: int


@dataclass(frozen=True)
class OpenHand:
    name: str
    team: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class ReplayPage:
    stage: Stage
    reel: Reel | None
    position: ReplayPosition
    names: tuple[str, ...]
    eyes: int | None
    open_hands: list[OpenHand]


def replay_page(
    visit: Visit, at: int, asked_eyes: int | None, since: int | None, *, point: bool
) -> ReplayPage:
    """The table after `at` moves. A finished game can be seen as any seat, or with all open.

    A page that stands at `since`, one move before, gets the frames of that move too.
    """
    game = visit.game
    at = min(at, game.move_count)
    view = _view_through(visit, asked_eyes)
    show = visit.public.show_from(at, view, tricks=2)  # the next trick says who is awaited
    stage = show.at(at)
    if point:
        fought = (one for one in reversed(show.stretch) if one.felt.cards or one.felt.crowned)
        stage = Stage(
            next((one for one in fought if one.moves == at and not one.winner), stage.frame), view
        )
    names = visit.roster.at(at)
    teams = view.teams if view.teams and game.is_finished and view.seat is None else ()
    return ReplayPage(
        stage=replace(stage, open_teams=teams),
        reel=show.reel(since, at) if since == at - 1 else None,
        position=_position(at, game.move_count, trick_starts(game)),
        names=names,
        eyes=view.seat,
        open_hands=[
            OpenHand(names[seat], team, hand_at(view, stage.frame.felt, seat))
            for seat, team in enumerate(teams)
        ],
    )


def _view_through(visit: Visit, eyes: int | None) -> SeatView:
    if not visit.game.is_finished:
        return visit.view
    return visit.public.view if eyes is None or eyes >= visit.game.size else visit.view_from(eyes)


def _position(at: int, last: int, starts: list[int]) -> ReplayPosition:
    return ReplayPosition(
        at=at,
        last=last,
        earlier=max(at - 1, 0),
        later=min(at + 1, last),
        earlier_trick=max((start for start in starts if start < at), default=0),
        later_trick=min((start for start in starts if start > at), default=last),
    )
