"""The one rule for whether a running game plays on or waits, and what follows when that changes.

Every function here takes a locked game. `MoveBatch.save` calls `settle`, so a service only has to
say who is present.
"""

from collections.abc import Sequence

from games.models import Game, Seat
from games.selectors.state import prompt_of

from . import clock, closing, host_role, roll_call

Phase = Game.Phase
Presence = Seat.Presence


def phase_for(seats: Sequence[Seat], *, paused: bool) -> Phase:
    """Say which phase a game with these seats is in."""
    people = {seat.presence for seat in seats if seat.user_id}
    if paused and people:
        return Phase.PAUSED
    if Presence.CALLED in people:
        return Phase.ROLL_CALL
    # Bots play a game out alone only if every person has asked for that.
    if Presence.PRESENT in people or people == {Presence.AUTOPILOT}:
        return Phase.PLAYING
    return Phase.WAITING


def is_held(game: Game, seat: Seat) -> bool:
    """Whether nothing may be played for this seat until the table plays again."""
    return game.is_waiting or (seat.has_stand_in and not game.is_playing)


def settle(game: Game, seats: Sequence[Seat]) -> None:
    """Bring the phase, the host's role and the countdowns in line with who is present."""
    enter(game, seats, phase_for(seats, paused=game.is_paused))
    host_role.pass_on_if_gone(game, seats)
    roll_call.follow_answers(game, seats)
    if game.is_waiting:
        closing.warn_unless_somebody_returns(game, seats)


def enter(game: Game, seats: Sequence[Seat], phase: Phase) -> None:
    """Put the game in this phase, and stop or start its clocks to match."""
    if phase == game.phase:
        return
    was_waiting = game.is_waiting
    game.phase = phase
    if was_waiting:
        closing.restart_idle_timer(game)
    for prompt in filter(None, map(prompt_of, seats)):
        if game.is_playing:
            clock.resume(game, prompt)
            clock.tell_deadline(game, prompt)
        else:
            clock.stop(game, prompt)
            prompt.hurried = False
        prompt.save()
