"""A world is one possible layout of all hands and teams: the real one, or one a seat imagines."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.bots.card_features import card_number
from games.deduction.reading import read_teams
from games.rules.cards import Card
from games.rules.state import GameState
from games.rules.view import SeatView

SWAPS_A_SEAT = 15


class Worlds(NamedTuple):
    """Many worlds' hands and teams. Each array has a row for each world."""

    hands: list[np.ndarray]  # by seat
    teams: np.ndarray


def open_worlds(state: GameState, count: int) -> Worlds:
    suits = state.table.suits
    hands = [np.tile(_numbers(sorted(hand), suits), (count, 1)) for hand in state.hands]
    return Worlds(hands, np.tile([suits.index(team) for team in state.teams], (count, 1)))


def imagined_worlds(view: SeatView, count: int, random: np.random.Generator) -> Worlds:
    """Deal the cards that a seat can't see at random, and the teams as the play suggests."""
    assert view.suit
    table = view.table
    played = [play.card for trick in view.tricks for play in trick.plays]
    played += [play.card for play in view.plays]
    unseen = Counter(table.pack()) - Counter([*played, *view.hand])
    pile = _shuffled(_numbers(unseen.elements(), table.suits), count, random)
    sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    hands = np.split(pile, np.cumsum(sizes)[:-1], axis=1)
    hands[view.seat or 0] = np.tile(_numbers(view.hand, table.suits), (count, 1))
    return Worlds(hands, _likely_teams(view, count, random))


def _likely_teams(view: SeatView, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw splits into teams by the reader's chances, with Metropolis swaps of two rivals."""
    assert view.suit
    table = view.table
    strangers = np.array(sorted(set(range(table.seats)) - {view.seat, *view.partners}))
    rivals = [table.suits.index(team) for team in table.team_cards() if team != view.suit]
    teams = np.full((count, table.seats), table.suits.index(view.suit))
    teams[:, strangers] = _shuffled(np.array(rivals), count, random)
    chances = np.array([list(of_seat.values()) for of_seat in read_teams(view)])
    worlds = np.arange(count)
    for _swap in range(SWAPS_A_SEAT * len(strangers)):
        one, other = random.choice(strangers, (2, count))
        ones, others = teams[worlds, one], teams[worlds, other]
        as_it_is = chances[one, ones] * chances[other, others]
        swaps = random.random(count) * as_it_is < chances[one, others] * chances[other, ones]
        teams[worlds, one] = np.where(swaps, others, ones)
        teams[worlds, other] = np.where(swaps, ones, others)
    return teams


def _numbers(cards: Iterable[Card], suits: str) -> np.ndarray:
    return np.array([card_number(card, suits) for card in cards], int)


def _shuffled(row: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    return random.permuted(np.tile(row, (count, 1)), axis=1)
