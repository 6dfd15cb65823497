"""One team of bots against the other teams, played by the real rules."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from games.rules.chance import Chance
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, Option, SeatMove
from games.rules.state import GameState
from games.rules.table import Table
from games.rules.view import SeatView, view_of

Bot = Callable[[SeatView], Option]


class MatchResult(NamedTuple):
    """How the measured team did. The decisions and their seconds are that team's alone."""

    games: int
    wins: int
    decisions: int
    seconds: float

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def margin(self) -> float:
        """The distance to the further end of the 95% Wilson interval, which holds near 0 and 1."""
        spread = 1.96**2 / self.games
        centre = (self.share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * self.share * (1 - self.share) + spread**2 / 4) / (1 + spread)
        return abs(centre - self.share) + half

    def __str__(self) -> str:
        return (
            f"won {self.wins} of {self.games} games, {self.share:.1%} ± {self.margin:.1%}, "
            f"{1000 * self.seconds / self.decisions:.2f} ms a decision"
        )


def random_bot(seed: int) -> Bot:
    """Make a bot that picks evenly among the legal options."""
    random = Random(seed)

    def choose(view: SeatView) -> Option:
        assert view.decision
        return random.choice(view.decision.options)

    return choose


def play_game(table: Table, bots: dict[str, Bot], seed: str) -> GameState:
    """Play a game to its end, with a bot for each suit. The seed gives the deal and the dice."""
    chance = Chance(seed, ())
    *_moves, (_last, state) = play_on(GameState.dealt(chance.deal(table)), bots, chance)
    return state


def play_on(
    state: GameState, bots: Mapping[str, Bot], chance: Chance
) -> Iterator[tuple[SeatMove, GameState]]:
    """Give each move from here to the end, with the state after it."""
    turns = [0] * state.table.seats
    while not state.winner:
        seat, action, options = waiting(state)[0]
        if action is Action.ROLL:
            faces = chance.roll(seat, turns[seat], six_stands=is_king_war(state))
            move = SeatMove(seat, action, faces)
        elif len(options) == 1:
            move = SeatMove(seat, action, options[0])
        else:
            bot = bots[state.teams[seat]]
            move = SeatMove(seat, action, bot(view_of(state, seat)))
        state, _ = apply(state, move)
        turns[seat] += 1
        yield move, state


def play_match(table: Table, bot: Bot, rival: Bot, games: int, seed: int) -> MatchResult:
    """Measure one team of `bot` against teams of `rival`.

    The measured team takes each suit in turn, so that no suit's luck in ties can help it.
    """
    wins = 0
    decisions = 0
    seconds = 0.0

    def timed(view: SeatView) -> Option:
        nonlocal decisions, seconds
        start = time.perf_counter()
        choice = bot(view)
        seconds += time.perf_counter() - start
        decisions += 1
        return choice

    for game in range(games):
        suit = table.suits[game % len(table.suits)]
        bots = dict.fromkeys(table.suits, rival) | {suit: timed}
        if play_game(table, bots, f"{seed}/{game}").winner == suit:
            wins += 1
    return MatchResult(games, wins, decisions, seconds)
