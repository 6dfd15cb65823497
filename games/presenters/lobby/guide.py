"""One step of the guided first game."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import guide
from games.looks import default_look
from games.presenters.table.choices import Choices
from games.presenters.table.frame import Frame
from games.presenters.table.lessons import LESSONS
from games.presenters.table.show import Reel, Show
from games.presenters.table.stage import Stage
from games.rules.engine import apply
from games.rules.state import GameState
from games.rules.view import view_of
from games.selectors.felt import dealt_felt, felts
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster

_ROSTER = Roster(guide.NAMES, looks=tuple(map(default_look, range(len(guide.NAMES)))))


@dataclass(frozen=True)
class GuidePage:
    stage: Stage
    reel: Reel | None
    choices: Choices
    lesson: str
    allowed: list[object]  # the one choice that goes on, if the step asks for a move
    step: int
    last_step: int


def guide_page(step: int, since: int | None) -> GuidePage:
    """A lesson, and for a page that has shown `since` moves, the frames that lead up to it."""
    moves = guide.moves_before(step)
    state = GameState.dealt(guide.deal())
    happened: list[LoggedEvent] = []
    for index, move in enumerate(moves):
        trick = len(state.tricks)
        state, events = apply(state, move)
        happened += (LoggedEvent(index, trick, event) for event in events)
    view = view_of(state, guide.LEARNER)
    deal, *played = (
        Frame(felt, view.table, _ROSTER) for felt in (dealt_felt(view), *felts(view, happened))
    )
    show = Show(view, deal, played)
    lessons = (_(LESSONS[name]) for name in guide.STEPS[step].lessons.split())
    answer = guide.answer_at(step)
    return GuidePage(
        stage=show.at(len(moves)),
        reel=None if since is None or since > len(moves) else show.reel(since, len(moves)),
        choices=Choices(view, guide.NAMES),
        lesson=" ".join([*lessons, _(guide.STEPS[step].text)]),
        allowed=[answer.value] if answer else [],
        step=step,
        last_step=guide.LAST_STEP,
    )
