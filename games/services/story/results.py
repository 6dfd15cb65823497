"""Counting how each seat did in a finished game."""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import zip_longest

from games.awards import Deeds, choose_awards
from games.deduction.guesses import Verdict, fooled_more_than_luck, is_more_than_luck
from games.models import AnnouncementKind, Game, Move, Notebook, Result, Seat
from games.rules.events import EventKind
from games.rules.moves import Action
from games.rules.snapshot import read_events
from games.rules.state import GameState
from games.selectors.notebook import marks_of, shown_verdict

Pause = tuple[datetime, datetime | None]


def record(game: Game, seats: list[Seat], state: GameState) -> None:
    """Store a locked, finished game's results, in place of any that it had."""
    Result.objects.filter(seat__game=game).delete()
    Result.objects.bulk_create(count(game, seats, list(game.moves.all()), state))


def count(game: Game, seats: list[Seat], moves: list[Move], state: GameState) -> list[Result]:
    """Work out each seat's result, unsaved."""
    results = [
        Result(
            seat_id=seat.pk,
            team=team,
            won=team == state.winner,
            place=_place(state, team),
            tricks=state.scores[team],
            faces=[0] * 6,
        )
        for seat, team in zip(seats, state.teams, strict=True)
    ]
    _count_wars(results, seats, moves, state)
    pauses = _pauses(game)
    for move in moves:
        if move.index >= seats[move.seat].since_move:
            _count_move(results[move.seat], move, state)
            _count_wait(results[move.seat], move, game.pace, pauses)
    beyond_luck = set()
    for notebook in Notebook.objects.filter(seat__game=game, seat__bot="").select_related("seat"):
        result = results[notebook.seat.number]
        result.guesses_right, result.guesses = notebook.score(state.teams)
        if is_more_than_luck(marks_of(notebook.seat), state.teams):
            beyond_luck.add(notebook.seat.number)
    verdict = shown_verdict(game, state.teams, with_bots=False)
    _give_awards(results, verdict, beyond_luck, state.teams)
    return results


def _give_awards(
    results: list[Result], verdict: Verdict, beyond_luck: set[int], teams: tuple[str, ...]
) -> None:
    deeds = [Deeds(result.wars_won, result.crowns, result.faces[5]) for result in results]
    for score in verdict.scores:
        if score.seat in beyond_luck:
            deeds[score.seat] = deeds[score.seat]._replace(
                guesses_right=score.right, guesses_wrong=len(score.fooled_by)
            )
    for number in verdict.fooled_everybody:
        fooled = sum(number in score.fooled_by for score in verdict.scores)
        if fooled_more_than_luck(fooled, teams):
            deeds[number] = deeds[number]._replace(fooled=fooled)
    for result, awards in zip(results, choose_awards(deeds), strict=True):
        result.awards = [award.value for award in awards]


def _place(state: GameState, team: str) -> int:
    standing = {suit: (suit == state.winner, points) for suit, points in state.scores.items()}
    return sum(other > standing[team] for other in standing.values())


def _count_wars(
    results: list[Result], seats: list[Seat], moves: list[Move], state: GameState
) -> None:
    """Count each seat's wars. All the wars of one trick count as one, won by the trick's winner."""
    fighters: dict[int, set[int]] = defaultdict(set)
    for move in moves:
        for event in read_events(move.events):
            if event.kind in (EventKind.WAR_BEGAN, EventKind.ADDED) and move.trick < len(
                state.tricks
            ):
                present = (n for n in event.seats if move.index >= seats[n].since_move)
                fighters[move.trick].update(present)
    for trick, numbers in fighters.items():
        for number in numbers:
            results[number].wars += 1
            results[number].wars_won += number == state.tricks[trick].winner.seat


def _count_move(result: Result, move: Move, state: GameState) -> None:
    if move.action == Action.ROLL:
        for face in move.value:
            result.faces[face - 1] += 1
    if move.action == Action.CROWN and move.by != Move.By.STAND_IN:
        in_trick = move.trick < len(state.tricks)
        suit = state.tricks[move.trick].winner.card.suit if in_trick else state.winner
        result.crowns += 1
        result.crowns_to_own_suit += suit == result.team


def _count_wait(result: Result, move: Move, pace: int, pauses: list[Pause]) -> None:
    """Count how long a move took. A turn that ran out counts, but autopilot and pauses don't."""
    if move.by == Move.By.FORCED or (move.by == Move.By.STAND_IN and not 0 < pace <= move.waited):
        return
    asked_at = move.made_at - timedelta(seconds=move.waited)
    result.answers += 1
    result.seconds_waited += move.waited
    for began, ended in pauses:
        overlap = min(ended or move.made_at, move.made_at) - max(began, asked_at)
        result.seconds_waited -= max(int(overlap.total_seconds()), 0)


def _pauses(game: Game) -> list[Pause]:
    switches = game.announcements.filter(
        kind__in=[AnnouncementKind.PAUSED, AnnouncementKind.RESUMED]
    )
    times = list(switches.order_by("pk").values_list("made_at", flat=True))
    return list(zip_longest(times[::2], times[1::2]))
