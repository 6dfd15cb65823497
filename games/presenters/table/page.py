"""The table's page: a lobby or a game with its chat, for a player or for a shared screen."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game
from games.presenters.groups.next_game import NextGame, next_game
from games.presenters.lobby.invitation import invite
from games.presenters.lobby.page import Lobby, lobby
from games.presenters.paths import game_path, way_back_path
from games.presenters.story.trail import my_trail
from games.presenters.viewer import Viewer
from games.presenters.visit import Visit
from games.selectors.links import may_follow
from games.selectors.notebook import marks_of, strangers_to

from .advice import Advice
from .asking import Offer, offer
from .chat import ChatBox, chat_box
from .choices import Choices
from .hints import Hint, HintKind, hint_for, lobby_hint
from .lessons import Lesson, lessons_for
from .log import LogLine, PastTrick
from .move_panel import MovePanel, move_panel
from .presence import RollCall, SeatWarning, roll_call, seat_warning
from .recap import Recap, recap_of
from .show import MOVES_AN_ANSWER, Reel
from .stage import Stage, Suspicion


class Progress(NamedTuple):
    """How far an open page has come, in moves. A page that gives no `since` gets no frames."""

    since: int | None  # it has the frames before this
    rewinds: bool  # it wants to go back there
    away_since: int | None  # nobody has been watching from here on
    backdrop: str | None  # what it shows besides the moves, if it wants no more than it must have


@dataclass(frozen=True)
class Log:
    """The log's sheet. Most updates leave it out, so it is written only when it is read."""

    _visit: Visit

    @property
    def last_trick(self) -> PastTrick | None:
        return self._visit.public.last_trick

    @property
    def lines(self) -> list[LogLine]:
        return self._visit.public.log_for(self._visit.seat)


@dataclass(frozen=True)
class PlayArea:
    stage: Stage
    choices: Choices
    panel: MovePanel
    hint: Hint | None
    offer: Offer | None
    way_back: str  # for a member who watches, and may be watching their own seat
    lessons: list[Lesson]
    trail: str
    log: Log
    can_nudge: bool
    roll_call: RollCall | None
    next_game: NextGame | None
    headline: str
    offers_advice: bool
    advice: Advice | None
    backdrop: str
    turns: str


@dataclass(frozen=True)
class SharedScreen:
    invite_link: str = ""
    qr_code: str = ""
    next_screen: str = ""  # the rematch's, once there is one


@dataclass(frozen=True)
class TablePage:
    """What the table shows: a `lobby` before the deal, and a `play` area after it."""

    title: str
    chat: ChatBox
    screen: SharedScreen | None
    warning: SeatWarning | None
    lobby: Lobby | None = None
    lobby_hint: Hint | None = None
    play: PlayArea | None = None
    recap: Recap | None = None
    reel: Reel | None = None
    rewind_to: int | None = None  # where a page that has just been loaded begins its show
    is_brief: bool = False  # only the frames and the dock are new

    @property
    def call(self) -> str:
        """What the reader is called to, if anything. The page sounds once for each."""
        if not self.play:
            return ""
        is_roll_call = self.play.roll_call and self.play.roll_call.asks_me
        return "roll-call" if is_roll_call else self.play.panel.prompt_key


def table_page(
    visit: Visit,
    viewer: Viewer,
    progress: Progress | None,
    draft: str,
    advice: Advice | None,
) -> TablePage:
    """A whole page, or with `progress` the update of one. `draft` is a message that was refused."""
    title = visit.game.title
    screen = _shared_screen(visit)
    page = partial(
        TablePage, chat=chat_box(visit, draft), screen=screen, warning=seat_warning(visit)
    )
    if not visit.game.is_dealt:
        return page(title, lobby=lobby(visit), lobby_hint=lobby_hint(visit, viewer))
    play = _play_area(visit, viewer, advice)
    if play.roll_call and play.roll_call.asks_me:
        title = _("Are you there?") + f" · {title}"
    elif play.panel.prompt_key:
        title = _("Your turn") + f" · {title}"
    if progress is None:
        return page(title, play=play, recap=recap_of(visit), rewind_to=_rewind_to(visit))
    missed = _missed(visit, progress)
    reel = _reel(visit, progress, is_catching_up=bool(missed))
    is_brief = (
        not screen
        and bool(play.backdrop)
        and progress.backdrop == play.backdrop
        and reel is not None
        and not reel.rewinds
        and visit.game.move_count - reel.since <= MOVES_AN_ANSWER
    )
    return page(title, play=play, recap=None if screen else missed, reel=reel, is_brief=is_brief)


def _play_area(visit: Visit, viewer: Viewer, advice: Advice | None) -> PlayArea:
    game = visit.game
    table = visit.public
    panel = move_panel(visit)
    hint = hint_for(visit, panel, viewer)
    others_awaited = visit.view.awaited.keys() - table.bots - {visit.view.seat}
    stage = table.show_from(game.move_count, visit.view).at(game.move_count)
    away = {seat: day for seat, day in table.roster.away_until.items() if seat in table.bots}
    return PlayArea(
        stage=replace(stage, suspicions=_suspicions(visit), away_until=away),
        choices=Choices(visit.view, visit.names),
        panel=panel,
        hint=hint,
        offer=offer(visit) if hint and hint.kind is HintKind.CALLED_LESS else None,
        way_back=way_back_path(visit.member.group) if not visit.seat and visit.member else "",
        lessons=_lessons(visit, viewer, stage),
        trail=my_trail(visit),
        log=Log(visit),
        can_nudge=game.is_running and bool(others_awaited),
        roll_call=roll_call(visit),
        next_game=next_game(visit),
        headline=table.headline,
        offers_advice=table.gives_advice and bool(visit.seat),
        advice=advice,
        backdrop=table.backdrop,
        turns=table.turns,
    )


def _lessons(visit: Visit, viewer: Viewer, stage: Stage) -> list[Lesson]:
    learned = viewer.lessons_learned
    if not (visit.seat and visit.game.is_running) or learned is None:
        return []
    return lessons_for(visit.view, learned, stage.frame.felt)


def _suspicions(visit: Visit) -> dict[int, Suspicion]:
    if not (visit.seat and visit.game.is_running) or visit.view.teams:
        return {}
    marks = marks_of(visit.seat)
    path = game_path("suspect", visit.game.code)
    return {
        seat: Suspicion(f"{path}?seat={seat}", marks.get(seat, ""))
        for seat in strangers_to(visit.view)
    }


def _rewind_to(visit: Visit) -> int | None:
    """The move at which an arriving player's show begins, or None if they have missed nothing.

    They watch from where they left off, but no further back than the last finished trick.
    """
    if not visit.seat or visit.game.status == visit.game.Status.CANCELLED:
        return None
    seen = visit.seat.seen_moves
    if seen is not None and seen >= visit.game.move_count:
        return None
    return max(seen or 0, visit.public.last_trick_start)


def _missed(visit: Visit, progress: Progress) -> Recap | None:
    """The recap for a tab that comes back, if there is more to tell than its frames will show."""
    if progress.away_since is None or progress.since == visit.game.move_count:
        return None
    recap = recap_of(visit, progress.away_since)
    return recap if recap and recap.is_news else None


def _reel(visit: Visit, progress: Progress, *, is_catching_up: bool) -> Reel | None:
    since = progress.since
    if since is None or since > visit.game.move_count:
        return None
    if is_catching_up:
        since = max(since, visit.public.last_trick_start)
    return visit.public.show_from(since, visit.view).reel(
        since,
        since + MOVES_AN_ANSWER,
        rewinds=progress.rewinds or is_catching_up,
        deals=progress.rewinds and bool(visit.seat and visit.seat.seen_moves is None),
    )


def _shared_screen(visit: Visit) -> SharedScreen | None:
    game = visit.game
    if not visit.is_screen:
        return None
    if game.in_lobby:
        shown = invite(visit)
        return SharedScreen(shown.link, shown.qr_code) if shown else SharedScreen()
    rematch = game.rematch
    if rematch and rematch.status != Game.Status.CANCELLED and may_follow(visit.key, rematch):
        return SharedScreen(next_screen=game_path("table", rematch.code, visit.key))
    return SharedScreen()
