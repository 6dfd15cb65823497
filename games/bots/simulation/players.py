"""The three kinds of team in a training game, each making many decisions at once."""

from typing import NamedTuple

import numpy as np

from ..card_features import Turn, top_ranks
from ..network import Features, Network
from ..standing import pick
from ..war_features import REMOVE, Choice

LEARNER, EASY, RANDOM = range(3)


class Samples(NamedTuple):
    """Decisions drawn from the learner's policy, with the chance that it gave each option."""

    features: Features
    legal: np.ndarray
    chances: np.ndarray
    chosen: np.ndarray


def masked_softmax(scores: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """Turn scores into chances, with none for an illegal option."""
    scores = np.where(legal, scores, -np.inf)
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def sample_policy(
    network: Network, features: Features, legal: np.ndarray, random: np.random.Generator
) -> Samples:
    """Draw an option for each decision, by the chances that the network gives them."""
    chances = masked_softmax(network.scores(features), legal)
    # Dividing by exponential noise lets each option come out on top as often as its chance.
    chosen = (chances / random.standard_exponential(chances.shape)).argmax(1)
    return Samples(features, legal, chances, chosen)


def random_option(legal: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Draw evenly among the legal options of each decision."""
    return (legal + random.random(legal.shape)).argmax(1)


def easy_card(turn: Turn) -> np.ndarray:
    """The same card as `easy.choose` plays."""
    top = top_ranks(turn)
    suit = turn.standing.suit
    joins = top == turn.ranks
    mine = turn.suits == suit[:, None]
    size = pick(turn.down.sum(1), top) + joins
    own_down = pick(turn.down, suit)
    share = (pick(own_down, top) + (joins & mine)) / size
    if turn.partner_next.shape[1]:
        share = np.where(size == 1, share / 4, share)
    rank = turn.ranks + 2
    cost_of_shedding = np.where(mine, rank + 20, rank)
    tie_break = np.where(joins & mine, rank, -cost_of_shedding)
    best = share == share.max(1, keepdims=True)
    return np.where(best, tie_break, -99).argmax(1)


def easy_seat(choice: Choice) -> np.ndarray:
    """The same seat as `easy.choose` picks."""
    standing = choice.standing
    worth = pick(1000 * standing.own - standing.scores, choice.suits)
    harm = np.where(choice.faces == 3, -500, -worth)
    removing = (choice.action == REMOVE)[:, None]
    preference = np.where(removing, harm, worth)
    return np.where(choice.legal, preference, -9999).argmax(1)
