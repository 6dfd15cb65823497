"""One step of the guided first game."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import guide
from games.rules.engine import apply
from games.rules.state import GameState
from games.rules.view import view_of
from games.selectors.log import LoggedEvent

from .board import Board


@dataclass(frozen=True)
class GuidePage:
    board: Board
    lesson: str
    allowed: list[object]  # the one choice that goes on, if the step asks for a move
    step: int
    last_step: int


def guide_page(step: int) -> GuidePage:
    state = GameState.dealt(guide.deal())
    happened: list[LoggedEvent] = []
    for index, move in enumerate(guide.moves_before(step)):
        trick = len(state.tricks)
        state, events = apply(state, move)
        happened += (LoggedEvent(index, trick, event) for event in events)
    answer = guide.answer_at(step)
    return GuidePage(
        board=Board(view_of(state, guide.LEARNER), guide.NAMES, happened),
        lesson=_(guide.LESSONS[step].text),
        allowed=[answer.value] if answer else [],
        step=step,
        last_step=guide.LAST_STEP,
    )
