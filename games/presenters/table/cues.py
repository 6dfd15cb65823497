"""The kinds of step in the show. Each has its movement, its sound and its time on screen."""

from enum import StrEnum, auto

from games.rules.events import EventKind
from games.selectors.felt import Felt


class Cue(StrEnum):
    DEAL = auto()
    CARD = auto()
    WAR = auto()
    DIE = auto()
    LAST_DIE = auto()
    VERDICT = auto()
    OUT = auto()
    DRAGGED_IN = auto()
    NEW_THROW = auto()
    CROWN = auto()
    POINT = auto()
    UNMASK = auto()
    VICTORY = auto()


# Milliseconds at the usual speed. Dice of one throw fall close together.
_PAUSES = {
    Cue.DEAL: 5000,
    Cue.CARD: 500,
    Cue.WAR: 800,
    Cue.DIE: 150,
    Cue.LAST_DIE: 700,
    Cue.VERDICT: 900,
    Cue.OUT: 1000,
    Cue.DRAGGED_IN: 1000,
    Cue.NEW_THROW: 350,
    Cue.CROWN: 700,
    Cue.POINT: 1100,
    Cue.UNMASK: 3200,
    Cue.VICTORY: 1000,
}
_PAUSE_FOR_A_SIX = 450
PAUSE_FOR_GUESSES = 2500  # more at the unmasking, if anybody guessed

_CUES = {
    EventKind.PLAYED: Cue.CARD,
    EventKind.WAR_BEGAN: Cue.WAR,
    EventKind.FINAL_WAR_BEGAN: Cue.WAR,
    EventKind.FOURS_STAYED: Cue.OUT,
    EventKind.ONES_STAYED: Cue.OUT,
    EventKind.ALL_EQUAL: Cue.OUT,
    EventKind.THREES_LEFT: Cue.OUT,
    EventKind.REMOVED: Cue.OUT,
    EventKind.ADDED: Cue.DRAGGED_IN,
    EventKind.NEW_THROW: Cue.NEW_THROW,
    EventKind.LAST_STANDING: Cue.CROWN,
    EventKind.CROWNED: Cue.CROWN,
    EventKind.TRICK_WON: Cue.POINT,
    EventKind.GAME_WON: Cue.VICTORY,
}


def cue_of(felt: Felt) -> Cue:
    if felt.event is None:
        return Cue.UNMASK if felt.teams else Cue.DEAL
    if felt.event.kind is EventKind.ROLLED:
        return Cue.DIE if felt.yet_to_roll else Cue.LAST_DIE
    return _CUES.get(felt.event.kind, Cue.VERDICT)


def pause_after(felt: Felt) -> int:
    """How many milliseconds the next step waits."""
    rolled_again = len(felt.event.faces[1:]) if felt.event else 0
    return _PAUSES[cue_of(felt)] + rolled_again * _PAUSE_FOR_A_SIX
