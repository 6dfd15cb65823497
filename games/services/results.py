"""Closing a finished game's books."""

from collections import defaultdict

from games.models import Game, Move, Notebook, Result, Seat
from games.rules.events import Kind
from games.rules.snapshot import read_events
from games.rules.state import State


def record(game: Game, seats: list[Seat], state: State) -> None:
    game.seats.exclude(handover_key="").update(handover_key="")
    Result.objects.filter(seat__game=game).delete()
    Result.objects.bulk_create(count(game, seats, list(game.moves.all()), state))


def count(game: Game, seats: list[Seat], moves: list[Move], state: State) -> list[Result]:
    # A seat that has changed hands is no one person's win or loss.
    mixed = any(move.by == Move.By.BOT for move in moves) or any(s.since_move for s in seats)
    rated = game.kind == Game.Kind.FRIENDS and not mixed
    results = [
        Result(
            seat_id=seat.pk,
            rated=rated,
            team=team,
            won=team == state.winner,
            place=_place(state, team),
            faces=[0] * 6,
        )
        for seat, team in zip(seats, state.teams, strict=True)
    ]
    _count_wars(results, moves, state)
    for move in moves:
        if move.index >= seats[move.seat].since_move:
            _count_move(results[move.seat], move, state)
    for number, guesses in Notebook.objects.filter(seat__game=game).values_list(
        "seat__number", "guesses"
    ):
        results[number].guesses = len(guesses)
        results[number].guesses_right = sum(state.teams[int(n)] == s for n, s in guesses.items())
    return results


def _place(state: State, team: str) -> int:
    standing = {suit: (suit == state.winner, points) for suit, points in state.scores.items()}
    return sum(other > standing[team] for other in standing.values())


def _count_wars(results: list[Result], moves: list[Move], state: State) -> None:
    """All the wars of one trick count as one, which whoever takes the trick has won."""
    fighters: dict[int, set[int]] = defaultdict(set)
    for move in moves:
        for event in read_events(move.events):
            if event.kind in (Kind.WAR_BEGAN, Kind.ADDED) and move.trick < len(state.tricks):
                fighters[move.trick].update(event.seats)
    for trick, seats in fighters.items():
        results[state.tricks[trick].winner.seat].wars_won += 1
        for seat in seats:
            results[seat].wars += 1


def _count_move(result: Result, move: Move, state: State) -> None:
    if move.action == "roll":
        for face in move.value:
            result.faces[face - 1] += 1
    if move.action == "crown" and move.by != Move.By.STAND_IN:
        in_trick = move.trick < len(state.tricks)
        suit = state.tricks[move.trick].winner.card.suit if in_trick else state.winner
        result.crowns += 1
        result.crowns_to_own_suit += suit == result.team
    if move.by != Move.By.FORCED:
        result.answers += 1
        result.seconds_waited += move.waited
