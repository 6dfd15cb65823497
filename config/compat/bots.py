"""The bots' training under its earlier names, where methods or arguments were renamed too."""

from typing import Any, NamedTuple

import numpy as np

from games.bots.network import Features, Network
from games.bots.training import trainer
from games.bots.training.games import GameBatch
from games.bots.training.learning import NetworkTrainer
from games.bots.training.players import Samples

_OLD_NETWORK_NAMES = {"cards baseline": "par of cards", "wars baseline": "par of wars"}
_NEW_NETWORK_NAMES = {old: new for new, old in _OLD_NETWORK_NAMES.items()}

SHAPES = {_OLD_NETWORK_NAMES.get(name, name): shape for name, shape in trainer.SHAPES.items()}


class Note(NamedTuple):
    """`Experience`, with `tried` for its samples."""

    tried: Samples
    game: np.ndarray
    suit: np.ndarray
    ending: np.ndarray

    @property
    def samples(self) -> Samples:
        return self.tried


class Games(GameBatch):
    """`GameBatch`, returning notes."""

    def play_cards(self, network: Network) -> list[Any]:
        return [Note(*part) for part in super().play_cards(network)]

    def fight(self, network: Network, endings: int) -> tuple[np.ndarray, np.ndarray, list[Any]]:
        scores, lead, experience = super().fight(network, endings)
        return scores, lead, [Note(*part) for part in experience]


class Pupil(NetworkTrainer):
    """`NetworkTrainer`, with its earlier methods."""

    slope = property(lambda self: self.gradient)
    mean = property(lambda self: self.first_moment)
    square = property(lambda self: self.second_moment)

    def fit(self, lessons: list[tuple[Features, np.ndarray]], rate: float, *, odds: bool) -> None:
        self.fit_values(lessons, rate, logistic=odds)

    def improve(
        self, lessons: list[tuple[Samples, np.ndarray]], rate: float, daring: float
    ) -> None:
        self.update_policy(lessons, rate, entropy_bonus=daring)


class School(trainer.BotTrainer):
    """`BotTrainer`, with its earlier method and names of networks."""

    @property
    def pupils(self) -> dict[str, NetworkTrainer]:
        return {_OLD_NETWORK_NAMES.get(name, name): each for name, each in self.trainers.items()}

    def network(self, name: str) -> Network:
        return super().network(_NEW_NETWORK_NAMES.get(name, name))

    def teach(self, games: GameBatch, rate: float, daring: float) -> np.ndarray:
        return self.train_on(games, rate, entropy_bonus=daring)
