"""Checking what is stored against the deal and the log, which are the truth."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from games.models import Announcement, Game, Hand, Move, Result, Seat
from games.rules.cards import write_cards
from games.rules.engine import replay, waiting
from games.rules.snapshot import write_events, write_state
from games.rules.state import GameState
from games.selectors.state import chance_of, deal_of, seats_of

from . import results
from .base import ADMIN, announce, lock, publish
from .turns import Turns


class Findings(NamedTuple):
    """The faults say what differs but never how, since that could be a secret."""

    faults: list[str]
    rebuilt: bool = False


@transaction.atomic
def audit(game: Game | int, *, rebuild: bool = False, tell: bool = False) -> Findings:
    game = lock(game)
    if not game.started_at:
        return Findings([])
    if tell:
        announce(game, Announcement.Kind.AUDITED, by=ADMIN)
        publish(game)
    seats = seats_of(game)
    moves = list(game.moves.all())
    try:
        if len(moves) < game.move_count == sum(seat.hand.turn for seat in seats):
            return Findings(["moves are missing from the log"])
        deal = deal_of(game, seats)
        made = [move.as_made for move in moves]
        if game.seed:
            chance_of(game, seats).check(deal, made)
        steps = list(replay(deal, made))
    except (ValueError, KeyError, TypeError, Hand.DoesNotExist):
        return Findings(["the deal and the log don't replay, or don't follow from the seed"])
    state = steps[-1][0]
    wrong = []
    for move, (before, _), (_after, events) in zip(moves, steps, steps[1:], strict=False):
        if (move.trick, move.events) != (due := (len(before.tricks), write_events(events))):
            move.trick, move.events = due
            wrong.append(move)
    faults = [f"the events of move {move.index} differ" for move in wrong]
    faults += _differences(game, seats, moves, state)
    if not (faults and rebuild):
        return Findings(faults)
    Move.objects.bulk_update(wrong, ["trick", "events"])
    _rebuild(game, seats, moves, state)
    return Findings(faults, rebuilt=True)


def _differences(
    game: Game, seats: list[Seat], moves: list[Move], state: GameState
) -> Iterator[str]:
    turns = Counter(move.seat for move in moves)
    for seat, cards in zip(seats, state.hands, strict=True):
        if (seat.hand.cards, seat.hand.turn) != (write_cards(cards), turns[seat.number]):
            yield f"the hand of seat {seat.number} differs"
    if game.snapshot != write_state(state) or game.move_count != len(moves):
        yield "the snapshot, which holds the score, differs"
    if game.winner != (state.winner or "") or game.is_finished != bool(state.winner):
        yield "the winner differs"
    if _due(game, state, turns) != set(game.prompts.values_list("seat__number", "action", "turn")):
        yield "who is awaited differs"
    stored = Result.objects.filter(seat__game=game).order_by("seat__number")
    if state.winner and _figures(list(stored)) != _figures(
        results.count(game, seats, moves, state)
    ):
        yield "the results differ"


def _figures(rows: list[Result]) -> list[dict[str, object]]:
    # These are not in the log, and change when an account is deleted.
    return [model_to_dict(row, exclude=["guesses", "guesses_right", "former"]) for row in rows]


def _due(game: Game, state: GameState, turns: Counter[int]) -> set[tuple[int, str, int]]:
    return {(d.seat, d.action, turns[d.seat]) for d in waiting(state) if game.is_running}


def _rebuild(game: Game, seats: list[Seat], moves: list[Move], state: GameState) -> None:
    turns = Counter(move.seat for move in moves)
    for seat, cards in zip(seats, state.hands, strict=True):
        Hand.objects.filter(seat=seat).update(cards=write_cards(cards), turn=turns[seat.number])
    game.snapshot = write_state(state)
    game.move_count = len(moves)
    game.winner = state.winner or ""
    if state.winner:
        game.status = Game.Status.FINISHED
        game.ended_at = game.ended_at or timezone.now()
        results.record(game, seats, state)
    elif game.is_finished:
        game.status = Game.Status.RUNNING
        game.ended_at = None
    due = _due(game, state, turns)
    for prompt in game.prompts.select_related("seat"):
        if (prompt.seat.number, prompt.action, prompt.turn) not in due:
            prompt.delete()
    if game.is_running:
        Turns(game).save()
    publish(game)
