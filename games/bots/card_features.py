"""What the strong bot looks at when it plays a card."""

from typing import NamedTuple

import numpy as np

from games.rules.cards import RANKS, Card

from .network import Features
from .standing import TeamStanding, columns, layers, pick

RANK_COUNT = len(RANKS)
_RANKS = np.arange(RANK_COUNT)


class Turn(NamedTuple):
    """A seat's turn to play. Cards are counted by suit and rank."""

    standing: TeamStanding
    suits: np.ndarray  # of the cards in the hand
    ranks: np.ndarray
    held: np.ndarray
    down: np.ndarray  # on the table
    unseen: np.ndarray  # in the other hands
    ours_down: np.ndarray  # played by partners, by rank alone
    partner_next: np.ndarray  # for each seat that plays after this one, whether it is a partner


def card_number(card: Card, suits: str) -> int:
    """The card's place in a flat array by suit and then rank."""
    return suits.index(card.suit) * RANK_COUNT + RANKS.index(card.rank)


def top_ranks(turn: Turn) -> np.ndarray:
    """For each card, the rank that would fight for the trick if that card were the last."""
    down = turn.down.sum(1)
    # Any war outranks any single card.
    strength = np.where(down > 0, _RANKS + RANK_COUNT * (down > 1), -1)
    with_card = turn.ranks + RANK_COUNT * (pick(down, turn.ranks) > 0)
    return np.maximum(strength.max(1, keepdims=True), with_card) % RANK_COUNT


def card_features(turn: Turn) -> Features:
    """The network's inputs for a turn, with each card in the hand as an option."""
    return Features(_shared_features(turn), _option_features(turn))


def _shared_features(turn: Turn) -> np.ndarray:
    standing = turn.standing
    later = turn.partner_next.shape[1]
    partners = turn.partner_next.sum(1)
    rivals_last = (turn.partner_next[:, ::-1].cumsum(1) == 0).sum(1)
    counts = []
    for cards, scale in (
        (turn.held, _hand_scale(turn)),
        (turn.down, 1),
        (turn.unseen, standing.table.decks),
    ):
        own = pick(cards, standing.suit)
        others = cards.sum(1) - own
        counts.append(np.minimum(own / scale, 3))
        counts.append(np.minimum(others / scale, 4) / 2)
    return columns(
        standing.features(),
        *counts,
        pick(turn.held, standing.suit).sum(1) / turn.ranks.shape[1],
        later / standing.table.seats,
        later == 0,
        later == 1,
        1 / (later + 1),
        np.minimum(partners, 2),
        rivals_last / standing.table.seats,
        rivals_last == 0,
        rivals_last == 1,
    )


def _option_features(turn: Turn) -> np.ndarray:
    standing = turn.standing
    ranks = turn.ranks
    hand_scale = _hand_scale(turn)
    suit = standing.suit
    worth = standing.worth
    mine = turn.suits == suit[:, None]
    card_worth = pick(worth, turn.suits)
    down = turn.down.sum(1)
    own_down = pick(turn.down, suit)
    worth_down = np.einsum("dsr,ds->dr", turn.down, worth)
    held = turn.held.sum(1)
    own_held = pick(turn.held, suit)
    unseen = turn.unseen.sum(1)
    own_unseen = pick(turn.unseen, suit)

    # The war, or the highest card, that this card would leave on top.
    top = top_ranks(turn)
    joins = top == ranks
    matches = pick(down, ranks)
    size = pick(down, top) + joins
    own_in_top = pick(own_down, top) + (joins & mine)
    ours_in_top = pick(turn.ours_down, top) + joins

    # How likely the seats that play later are to hold a card that changes that.
    pool = np.maximum(unseen.sum(1, keepdims=True), 1)
    partners = turn.partner_next.sum(1, keepdims=True, dtype=np.float32)
    rival_part = (turn.partner_next.shape[1] - partners) * ranks.shape[1] / pool
    partner_part = partners * ranks.shape[1] / pool
    floor = np.where(size > 1, top + 1, 0)
    new_single = (matches == 0) & (ranks >= floor)

    def overtaking(cards: np.ndarray) -> np.ndarray:
        """How many of these cards would start a higher war than the one on top."""
        pair_a_card_down = pick(_at_or_above(cards * (down == 1)), floor)
        pair_this_card = new_single * pick(cards, ranks)
        return pair_a_card_down + pair_this_card

    return layers(
        ranks / 6 - 1,
        ranks == RANK_COUNT - 1,
        mine,
        mine * ranks / 6,
        card_worth,
        np.clip(pick(standing.gaps, turn.suits), -4, 4) / 3,
        matches == 0,
        matches == 1,
        np.minimum(pick(own_down, ranks), 2),
        np.minimum(pick(turn.ours_down, ranks), 2),
        np.clip(pick(worth_down, ranks), -2, 2),
        joins,
        joins & mine,
        new_single,
        new_single & mine,
        top / 6 - 1,
        top == RANK_COUNT - 1,
        size == 1,
        1 / size,
        own_in_top / size,
        own_in_top > 0,
        ours_in_top / size,
        (pick(worth_down, top) + joins * card_worth) / size,
        mine | (own_down.sum(1, keepdims=True) > own_in_top),
        np.minimum(pick(_at_or_above(down == 1), floor) + new_single, 4) / 2,
        np.minimum(pick(_at_or_above(own_down * (down == 1)), floor), 2),
        np.tanh(overtaking(unseen - own_unseen) * rival_part / 4),
        np.tanh(overtaking(own_unseen) * partner_part),
        np.tanh(pick(_at_or_above(unseen), top + 1) * rival_part / 12),
        np.tanh(pick(unseen - own_unseen, ranks) * rival_part / 3),
        np.tanh(pick(own_unseen, ranks) * partner_part),
        np.tanh(pick(unseen - own_unseen, top) * rival_part / 3),
        np.tanh(pick(own_unseen, top) * partner_part),
        # What the card could still do in a later trick.
        np.minimum(pick(unseen, ranks) / standing.table.seats / hand_scale, 2) * 2,
        np.minimum(pick(own_unseen, ranks) / standing.table.team_size / hand_scale, 2),
        np.minimum((pick(held, ranks) - 1) / hand_scale, 2),
        np.minimum(pick(own_held, ranks) / hand_scale, 3),
        np.minimum(pick(_at_or_above(own_held), ranks + 1) / hand_scale, 6) / 2,
        pick(_at_or_above(held), ranks + 1) / ranks.shape[1],
        pick(_at_or_above(unseen), ranks + 1) / pool,
    )


def _hand_scale(turn: Turn) -> float:
    """What counts are divided by, so that a very long hand looks like a usual one."""
    return max(1, turn.ranks.shape[1] / 12)


def _at_or_above(counts: np.ndarray) -> np.ndarray:
    """How many are of each rank or higher, with a last column of none above the king."""
    return counts @ np.tri(RANK_COUNT, RANK_COUNT + 1, dtype=np.float32)
