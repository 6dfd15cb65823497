"""A world is one possible layout of all hands and teams: the real one, or one a seat imagines."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.bots.card_features import card_number
from games.rules.cards import Card
from games.rules.state import GameState
from games.rules.view import SeatView


class Worlds(NamedTuple):
    """Many worlds' hands and teams. Each array has a row for each world."""

    hands: list[np.ndarray]  # by seat
    teams: np.ndarray


def open_worlds(state: GameState, count: int) -> Worlds:
    suits = state.table.suits
    hands = [np.tile(_numbers(sorted(hand), suits), (count, 1)) for hand in state.hands]
    return Worlds(hands, np.tile([suits.index(team) for team in state.teams], (count, 1)))


def imagined_worlds(view: SeatView, count: int, random: np.random.Generator) -> Worlds:
    """Deal the cards and teams that a seat can't see at random, inferring nothing from the play."""
    assert view.suit
    table = view.table
    played = [play.card for trick in view.tricks for play in trick.plays]
    played += [play.card for play in view.plays]
    unseen = Counter(table.pack()) - Counter([*played, *view.hand])
    pile = _shuffled(_numbers(unseen.elements(), table.suits), count, random)
    sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    hands = np.split(pile, np.cumsum(sizes)[:-1], axis=1)
    hands[view.seat or 0] = np.tile(_numbers(view.hand, table.suits), (count, 1))

    strangers = sorted(set(range(table.seats)) - {view.seat, *view.partners})
    rivals = [table.suits.index(team) for team in table.team_cards() if team != view.suit]
    teams = np.full((count, table.seats), table.suits.index(view.suit))
    teams[:, strangers] = _shuffled(np.array(rivals), count, random)
    return Worlds(hands, teams)


def _numbers(cards: Iterable[Card], suits: str) -> np.ndarray:
    return np.array([card_number(card, suits) for card in cards], int)


def _shuffled(row: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    return random.permuted(np.tile(row, (count, 1)), axis=1)
