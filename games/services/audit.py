"""Checking what is stored against the deal and the log, which are the truth."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.forms.models import model_to_dict

from games.awards import GUESSING_AWARDS
from games.models import AnnouncementKind, Game, Hand, Move, Result, Seat
from games.models.move import as_made
from games.rules.cards import write_cards
from games.rules.engine import replay, waiting
from games.rules.events import Event
from games.rules.snapshot import write_events, write_state
from games.rules.state import GameState
from games.selectors.state import chance_of, deal_of, seats_of
from games.services.table.move_batch import MoveBatch
from games.services.table.seats import clear_abandoned

from .announcements import announce
from .changes import changing_privately
from .checks import ADMIN
from .story import results
from .table import ending

_Step = tuple[GameState, list[Event]]


class Findings(NamedTuple):
    """What an audit found. A fault says what differs but never how, since that may be a secret."""

    faults: list[str]
    rebuilt: bool = False


def audit(game: Game | int, *, rebuild: bool, tell: bool = False) -> Findings:
    """Replay a game, and compare the outcome with what is stored.

    `rebuild` corrects whatever differs, and `tell` announces the audit at the table.
    """
    with changing_privately(game) as game:
        findings = _audit_seats(game, _audit_play(game, rebuild), rebuild)
        if tell and game.started_at:
            announce(game, AnnouncementKind.AUDITED, by=ADMIN)
        if tell or findings.rebuilt:
            game.has_news = True
    return findings


def _audit_seats(game: Game, play: Findings, rebuild: bool) -> Findings:
    """Add any seat with neither person nor bot to the findings, and mend it if `rebuild` is set."""
    abandoned = list(game.seats.filter(user=None, bot="")) if game.is_open else []
    faults = [f"seat {seat.number} has neither person nor bot" for seat in abandoned]
    # A bot can't take over in a game that does not replay.
    if not (abandoned and rebuild) or (play.faults and not play.rebuilt):
        return Findings(play.faults + faults, play.rebuilt)
    for seat in abandoned:
        clear_abandoned(game, seat, ADMIN)
    return Findings(play.faults + faults, rebuilt=True)


def _audit_play(game: Game, rebuild: bool) -> Findings:
    if not game.started_at:
        return Findings([])
    seats = seats_of(game)
    moves = list(game.moves.all())
    try:
        if len(moves) < game.move_count == sum(seat.hand.turn for seat in seats):
            return Findings(["moves are missing from the log"])
        steps = _replay(game, seats, moves)
    except (ValueError, KeyError, TypeError, Hand.DoesNotExist):
        return Findings(["the deal and the log don't replay, or don't follow from the seed"])
    state, _events = steps[-1]
    corrected = list(_correct_events(moves, steps))
    faults = [f"the events of move {move.index} differ" for move in corrected]
    faults += _differences(game, seats, moves, state)
    if not (faults and rebuild):
        return Findings(faults)
    Move.objects.bulk_update(corrected, ["trick", "events"])
    _rebuild(game, seats, moves, state)
    return Findings(faults, rebuilt=True)


def _replay(game: Game, seats: list[Seat], moves: list[Move]) -> list[_Step]:
    deal = deal_of(game, seats)
    made = [as_made(move.seat, move.action, move.value) for move in moves]
    if game.seed:
        chance_of(game, seats).check(deal, made)
    return list(replay(deal, made))


def _correct_events(moves: list[Move], steps: list[_Step]) -> Iterator[Move]:
    """Give the moves whose trick or events are stored wrongly, corrected in memory."""
    for move, (before, _), (_after, events) in zip(moves, steps, steps[1:], strict=False):
        trick = len(before.tricks)
        written = write_events(events)
        if move.trick != trick or move.events != written:
            move.trick = trick
            move.events = written
            yield move


def _differences(
    game: Game, seats: list[Seat], moves: list[Move], state: GameState
) -> Iterator[str]:
    turns = Counter(move.seat for move in moves)
    for seat, cards in zip(seats, state.hands, strict=True):
        if seat.hand.cards != write_cards(cards) or seat.hand.turn != turns[seat.number]:
            yield f"the hand of seat {seat.number} differs"
    if game.snapshot != write_state(state) or game.move_count != len(moves):
        yield "the snapshot, which holds the score, differs"
    if game.winner != (state.winner or "") or game.is_finished != bool(state.winner):
        yield "the winner differs"
    prompts = set(game.prompts.values_list("seat__number", "action", "turn"))
    if prompts != _prompts_due(game, state, turns):
        yield "who is awaited differs"
    if state.winner:
        stored = list(Result.objects.filter(seat__game=game).order_by("seat__number"))
        if _figures(stored) != _figures(results.count(game, seats, moves, state)):
            yield "the results differ"


def _figures(rows: list[Result]) -> list[dict[str, object]]:
    # Guesses and their awards are not in the log, and change when an account is deleted.
    return [
        model_to_dict(row, exclude=["guesses", "guesses_right"])
        | {"awards": [award for award in row.awards if award not in GUESSING_AWARDS]}
        for row in rows
    ]


def _prompts_due(game: Game, state: GameState, turns: Counter[int]) -> set[tuple[int, str, int]]:
    """The seat, action and turn of each prompt that the game should have."""
    if not game.is_running:
        return set()
    return {(seat, action, turns[seat]) for seat, action, _options in waiting(state)}


def _rebuild(game: Game, seats: list[Seat], moves: list[Move], state: GameState) -> None:
    turns = Counter(move.seat for move in moves)
    for seat, cards in zip(seats, state.hands, strict=True):
        Hand.objects.filter(seat=seat).update(cards=write_cards(cards), turn=turns[seat.number])
    game.snapshot = write_state(state)
    game.move_count = len(moves)
    game.winner = state.winner or ""
    if state.winner:
        ending.mark_ended(game, Game.Status.FINISHED)
        game.is_uncounted = bool(game.group_id)
        results.record(game, seats, state)
    elif game.is_finished:
        game.status = Game.Status.RUNNING
        game.ended_at = None
    due = _prompts_due(game, state, turns)
    for prompt in game.prompts.select_related("seat"):
        if (prompt.seat.number, prompt.action, prompt.turn) not in due:
            prompt.delete()
    if game.is_running:
        MoveBatch(game).save()
