"""One of a finished game's highlights, played on the table."""

from dataclasses import dataclass, replace

from games.presenters.table.show import Reel
from games.presenters.table.stage import Stage
from games.presenters.visit import Visit
from games.selectors.log import logged_events
from games.selectors.state import state_of

from .highlights import ToldHighlight, told_highlights


@dataclass(frozen=True)
class HighlightPage:
    highlight: ToldHighlight
    step: int
    last_step: int
    stage: Stage  # how it ends, which is all that a page without scripts shows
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
    show = visit.public.show_from(moves.start, visit.public.view)
    # The last trick stays on the felt, where the unmasking would have cleared it away.
    is_final_war = highlight.trick == len(state.tricks)
    stretch = [
        frame
        for frame in show.stretch
        if frame.moves <= moves.stop and (is_final_war or not frame.is_unmasked)
    ]
    show = replace(show, stretch=stretch)
    reel = show.reel(moves.start, moves.stop, rewinds=True)
    return HighlightPage(highlight, step, len(highlights) - 1, show.at(moves.stop), reel)
