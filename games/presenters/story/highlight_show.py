"""One of a finished game's highlights, played on the table."""

from dataclasses import dataclass, replace

from games.presenters.table.frame import Frame
from games.presenters.table.show import Reel, show_from
from games.presenters.visit import Visit
from games.selectors.log import logged_events
from games.selectors.state import state_of

from .highlights import ToldHighlight, told_highlights


@dataclass(frozen=True)
class HighlightPage:
    highlight: ToldHighlight
    step: int
    last_step: int
    frame: Frame  # how it ends, which is all that a page without scripts shows
    reel: Reel


def highlight_page(visit: Visit, step: int) -> HighlightPage | None:
    """The highlight of this number, from 0, or the last. None if the game has none."""
    state = state_of(visit.game, visit.seats)
    highlights = told_highlights(state, logged_events(visit.game), visit.roster)
    if not highlights:
        return None
    step = min(step, len(highlights) - 1)
    highlight = highlights[step]
    moves = highlight.moves
    show = show_from(visit, moves.start, visit.at_version.view_for(None))
    # The last trick stays on the felt, where the unmasking would have cleared it away.
    is_final_war = highlight.trick == len(state.tricks)
    stretch = [
        felt
        for felt in show.stretch
        if felt.moves <= moves.stop and (is_final_war or not felt.teams)
    ]
    show = replace(show, stretch=stretch)
    reel = show.reel(moves.start, moves.stop, rewinds=True)
    # The caption has the place of a hand.
    steps = [played._replace(shows_hand=False) for played in reel.steps]
    return HighlightPage(
        highlight, step, len(highlights) - 1, show.at(moves.stop), replace(reel, steps=steps)
    )
