"""The three kinds of team in a training game, each making many decisions at once."""

from typing import NamedTuple

import numpy as np

from ..card_features import Turn, top_ranks
from ..network import Features, Network
from ..standing import pick
from ..war_features import REMOVE, Choice

LEARNER, EASY, RANDOM = range(3)


class Tried(NamedTuple):
    """The learner's decisions, kept to learn from."""

    features: Features
    legal: np.ndarray
    chances: np.ndarray
    chosen: np.ndarray


def chances_of(scores: np.ndarray, legal: np.ndarray) -> np.ndarray:
    scores = np.where(legal, scores, -np.inf)
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def try_out(
    network: Network, features: Features, legal: np.ndarray, random: np.random.Generator
) -> Tried:
    chances = chances_of(network.scores(features), legal)
    chosen = (chances / random.standard_exponential(chances.shape)).argmax(1)
    return Tried(features, legal, chances, chosen)


def any_of(legal: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return (legal + random.random(legal.shape)).argmax(1)


def easy_card(turn: Turn) -> np.ndarray:
    """The same card as `easy.choose` plays."""
    top = top_ranks(turn)
    suit = turn.standing.suit
    joins = top == turn.ranks
    mine = turn.suits == suit[:, None]
    size = pick(turn.down.sum(1), top) + joins
    share = (pick(pick(turn.down, suit), top) + (joins & mine)) / size
    if turn.partner_next.shape[1]:
        share = np.where(size == 1, share / 4, share)
    tie_break = np.where(joins & mine, turn.ranks + 2, -turn.ranks - 2 - 20 * mine)
    return np.where(share == share.max(1, keepdims=True), tie_break, -99).argmax(1)


def easy_seat(choice: Choice) -> np.ndarray:
    """The same seat as `easy.choose` picks."""
    standing = choice.standing
    worth = pick(1000 * standing.own - standing.scores, choice.suits)
    harm = np.where(choice.faces == 3, -500, -worth)
    liking = np.where((choice.action == REMOVE)[:, None], harm, worth)
    return np.where(choice.legal, liking, -9999).argmax(1)
