"""The critic's inputs. It sees every hand, and estimates each team's chance to win."""

import numpy as np

from games.rules.cards import SUITS

from ..card_features import RANK_COUNT
from ..network import Features
from ..standing import TeamStanding, columns, pick
from .batch import GameBatch

# For each rank, its band: two to six, seven to nine, ten to queen, or king.
_BANDS = np.eye(4, dtype=np.float32)[[0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3]]


def critic_features(
    games: GameBatch, game: np.ndarray, suit: np.ndarray, scores: np.ndarray, lead: np.ndarray
) -> Features:
    """Describe these teams between two tricks, with each ending of the last as an option."""
    table = games.table
    count, endings = lead.shape
    suits = np.arange(len(table.suits))
    members = (games.teams[:, None] == suits[:, None]).astype(np.float32)
    held = members @ games.held.reshape(*games.teams.shape, -1)
    held /= table.team_size * max(1, games.tricks_left / 12)
    held = held.reshape(-1, len(suits), len(suits), RANK_COUNT)  # game, team, suit, rank
    own = held[:, suits, suits]
    by_team = held.sum(2)
    by_suit = held.sum(1)
    ours = own[game, suit]
    shared = columns(
        ours,
        by_team[game, suit] - ours,
        by_suit[game, suit] - ours,
        (own.sum(1)[game] - ours) / 2,
    )

    # Rivals are listed by score, so that the critic need not learn each order of the suits.
    suit_features = np.zeros((len(games.games), len(SUITS), 11), np.float32)
    kinds = games.kinds[:, :, None] == np.arange(3)
    held_by_own_team = own @ _BANDS
    held_by_others = (by_suit - own) @ _BANDS / 2
    suit_features[:, suits] = np.concatenate([held_by_own_team, held_by_others, kinds], 2)
    game = game.repeat(endings)
    suit = suit.repeat(endings)
    tricks_left = games.hands.shape[2] + games.short_tricks
    standing = TeamStanding(table, tricks_left, suit, scores.reshape(len(game), -1))
    ranking = np.full((len(game), len(SUITS)), -1)
    ranking[:, suits] = np.where(standing.own, -2, standing.scores)
    rivals = ranking.argsort(1)[:, 1:]
    last_seats = (lead.reshape(-1, 1) - np.arange(1, 7)) % table.seats
    last_teams = pick(games.teams[game], last_seats)
    options = columns(
        standing.features(),
        suit_features[game[:, None], rivals],
        last_teams == suit[:, None],
        last_teams[:, :2] == rivals[:, -1:],
    )
    return Features(shared, options.reshape(count, endings, -1))


def share_of_win(scores: np.ndarray, suit: np.ndarray) -> np.ndarray:
    """Each team's share of the win, for each ending of the last trick."""
    leading = scores == scores.max(2, keepdims=True)
    return leading[np.arange(len(suit)), :, suit] / leading.sum(2)


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2
