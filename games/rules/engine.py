"""Who may move, and what a move does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from . import kings, war
from .cards import KING, Card, by_suit
from .deal import Deal
from .events import Event, EventKind, Telling
from .moves import Action, Decision, Faces, IllegalMove, SeatMove
from .state import GameState
from .trick import Play, Trick, contenders, next_war_rank
from .war import Arena, Outcome, PassedOn, War, Won


def waiting(state: GameState) -> list[Decision]:
    """Every seat that can move now, by seat number."""
    if state.winner:
        return []
    fight = state.war
    if fight is None:
        seat = state.yet_to_play[0]
        cards = sorted(set(state.hands[seat]), key=by_suit)
        return [Decision(seat, Action.PLAY, tuple(cards))]
    if fight.action is Action.ROLL:
        return [Decision(seat, Action.ROLL) for seat in sorted(fight.actors)]
    options = _arena(state).outside(fight) if fight.action is Action.ADD else fight.seats
    return [Decision(fight.actors[0], fight.action, options)]


def decision_of(state: GameState, seat: int | None) -> Decision | None:
    """What this seat is asked now, if anything."""
    return next((decision for decision in waiting(state) if decision.seat == seat), None)


def is_king_war(state: GameState) -> bool:
    return state.war is not None and state.war.rank == KING


def apply(state: GameState, move: SeatMove) -> tuple[GameState, list[Event]]:
    """The state after a move, and what the table saw. Raises `IllegalMove`."""
    _check(state, move)
    events = []
    telling = _make(state, move)
    try:
        while True:
            events.append(next(telling))
    except StopIteration as end:
        return end.value, events


def replay(deal: Deal, moves: Iterable[SeatMove]) -> Iterator[tuple[GameState, list[Event]]]:
    """The game as dealt, and then after each move."""
    state = GameState.dealt(deal)
    yield state, []
    for move in moves:
        state, events = apply(state, move)
        yield state, events


def _check(state: GameState, move: SeatMove) -> None:
    if state.winner:
        raise IllegalMove("the game is over")
    decision = decision_of(state, move.seat)
    if decision is None:
        raise IllegalMove(f"seat {move.seat} is not awaited")
    if move.action != decision.action:
        raise IllegalMove(f"seat {move.seat} must {decision.action}, not {move.action}")
    if move.action is Action.ROLL:
        _check_roll(state, move.value)
    elif move.value not in decision.options:
        raise IllegalMove(f"seat {move.seat} cannot {move.action} {move.value}")


def _check_roll(state: GameState, faces: Card | Faces | int) -> None:
    if isinstance(faces, Card | int):
        raise IllegalMove("a roll is a list of faces")
    if is_king_war(state):
        if not kings.six_stands(faces):
            raise IllegalMove("a roll in a king war is exactly one face from 1 to 6")
    elif not war.sixes_are_rolled_again(faces):
        raise IllegalMove("a roll is any sixes and then one face from 1 to 5")


def _make(state: GameState, move: SeatMove) -> Telling[GameState]:
    if isinstance(move.value, Card):
        return (yield from _play(state, Play(move.seat, move.value)))
    fight = state.war
    assert fight
    if isinstance(move.value, int):
        outcome = yield from _choose(fight, _arena(state), move.value)
        state = replace(state, choices=(*state.choices, move))
    else:
        outcome = yield from _roll(fight, _arena(state), move.seat, move.value)
    return (yield from _follow(state, outcome))


def _play(state: GameState, play: Play) -> Telling[GameState]:
    yield Event(EventKind.PLAYED, seat=play.seat, card=play.card)
    hand = list(state.hands[play.seat])
    hand.remove(play.card)
    hands = (*state.hands[: play.seat], tuple(hand), *state.hands[play.seat + 1 :])
    state = replace(state, hands=hands, plays=(*state.plays, play))
    if state.yet_to_play:
        return state
    best, *rivals = contenders(state.plays)
    if rivals:
        return (yield from _begin_war(state, best.card.rank))
    return (yield from _win_trick(state, best))


def _roll(fight: War, arena: Arena, seat: int, faces: Faces) -> Telling[Outcome]:
    yield Event(EventKind.ROLLED, seat=seat, faces=faces)
    fight = replace(
        fight,
        actors=tuple(other for other in fight.actors if other != seat),
        throw=tuple(sorted((*fight.throw, (seat, faces[-1])))),
    )
    if fight.actors:
        return fight
    if fight.rank == KING:
        return (yield from kings.settle_king_throw(fight))
    return (yield from war.settle_throw(fight, arena))


def _choose(fight: War, arena: Arena, target: int) -> Telling[Outcome]:
    if fight.action is Action.CROWN:
        return war.crown(fight, target)
    if fight.action is Action.REMOVE:
        return war.remove(fight, arena, target)
    return war.add(fight, arena, target)


def _follow(state: GameState, outcome: Outcome) -> Telling[GameState]:
    assert state.war
    rank = state.war.rank
    match outcome:
        case Won(seat) if rank is None:
            return (yield from _win_game(state, state.teams[seat]))
        case Won(seat):
            return (yield from _win_trick(state, Play(seat, dict(state.plays)[seat])))
        case PassedOn():
            if rank is None:
                return (yield from _begin_final_war(state))
            return (yield from _begin_war(state, next_war_rank(state.plays, rank)))
    return replace(state, war=outcome)


def _begin_war(state: GameState, rank: int) -> Telling[GameState]:
    seats = tuple(play.seat for play in state.plays if play.card.rank == rank)
    yield Event(EventKind.WAR_BEGAN, seats=seats, rank=rank)
    return replace(state, war=war.new_throw(rank, seats))


def _win_trick(state: GameState, winner: Play) -> Telling[GameState]:
    yield Event(EventKind.TRICK_WON, seat=winner.seat, card=winner.card, suit=winner.card.suit)
    lead = winner.seat if state.table.lead == "winner" else (state.lead + 1) % state.table.seats
    tricks = (*state.tricks, Trick(state.plays, winner, state.choices))
    state = replace(state, lead=lead, plays=(), choices=(), war=None, tricks=tricks)
    if not state.all_tricks_played:
        return state
    if len(state.leading_suits) > 1:
        return (yield from _begin_final_war(state))
    return (yield from _win_game(state, state.leading_suits[0]))


def _begin_final_war(state: GameState) -> Telling[GameState]:
    seats = tuple(_arena(state).sides)
    yield Event(EventKind.FINAL_WAR_BEGAN, seats=seats)
    return replace(state, war=war.new_throw(None, seats))


def _win_game(state: GameState, suit: str) -> Telling[GameState]:
    yield Event(EventKind.GAME_WON, suit=suit)
    return replace(state, war=None, winner=suit)


def _arena(state: GameState) -> Arena:
    if state.plays:
        return Arena(state.table, {play.seat: play.seat for play in state.plays})
    leading = state.leading_suits
    order = state.table.clockwise(state.dealer + 1)
    sides = {seat: state.teams[seat] for seat in order if state.teams[seat] in leading}
    return Arena(state.table, sides)
