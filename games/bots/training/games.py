"""Many games at one kind of table, played side by side.

Two things are simpler than in the rules: cards that would make the hands uneven stay undealt, and
leading suits share the win instead of fighting a final war.
"""

from typing import NamedTuple

import numpy as np

from games.rules.cards import RANKS
from games.rules.table import Table

from ..card_features import RANK_COUNT, Turn, card_features
from ..network import Network
from ..standing import TeamStanding, pick
from ..war_features import Choice, war_features
from .players import EASY, LEARNER, Tried, any_of, easy_card, easy_seat, try_out
from .wars import Wars


class Note(NamedTuple):
    """Decisions of the learner, with the game, the suit and the ending that each was made in."""

    tried: Tried
    game: np.ndarray
    suit: np.ndarray
    ending: np.ndarray


class Games:
    def __init__(self, table: Table, kinds: np.ndarray, random: np.random.Generator) -> None:
        """`kinds` says who plays each suit of each game."""
        self.table = table
        self.kinds = kinds
        self.random = random
        count, suits = kinds.shape
        pack = [table.suits.index(c.suit) * RANK_COUNT + RANKS.index(c.rank) for c in table.pack()]
        self.tricks_left = len(pack) // table.seats
        dealt = random.permuted(np.tile(pack, (count, 1)), axis=1)
        dealt = dealt[:, : self.tricks_left * table.seats]
        self.hands = np.sort(dealt.reshape(count, table.seats, -1))
        self.held = np.zeros((count, table.seats, suits, RANK_COUNT), np.float32)
        self.games = np.arange(count)
        seats = np.arange(table.seats)
        places = (self.games[:, None, None], seats[:, None], *np.divmod(self.hands, RANK_COUNT))
        np.add.at(self.held, places, 1)
        self.teams = random.permuted(np.tile(seats % suits, (count, 1)), axis=1)
        self.scores = np.zeros((count, suits), int)
        self.lead = np.zeros(count, int)

    def play_cards(self, network: Network) -> list[Note]:
        """Every seat plays to the trick."""
        seats = self.table.seats
        self.order = (self.lead[:, None] + np.arange(seats)) % seats
        self.sides = pick(self.teams, self.order)
        self.cards = np.zeros_like(self.order)
        self.down = np.zeros_like(self.held[:, 0])
        self.unplayed = self.held.sum(1)
        self.down_by_team = np.zeros_like(self.down)
        kept = np.ones(self.hands.shape, bool)
        notes = []
        for column in range(seats):
            seat = self.order[:, column]
            team = self.sides[:, column]
            kind = pick(self.kinds, team)
            hand = pick(self.hands, seat)
            chosen = self.random.integers(self.tricks_left, size=len(hand))
            if len(rows := np.flatnonzero(kind == EASY)):
                chosen[rows] = easy_card(self._turn(rows, column))
            if len(rows := np.flatnonzero(kind == LEARNER)) and self.tricks_left > 1:
                features = card_features(self._turn(rows, column))
                tried = try_out(network, features, np.ones_like(hand[rows], bool), self.random)
                chosen[rows] = tried.chosen
                notes.append(Note(tried, rows, team[rows], np.zeros_like(rows)))
            kept[self.games, seat, chosen] = False
            self.cards[:, column] = pick(hand, chosen)
            suit, rank = np.divmod(self.cards[:, column], RANK_COUNT)
            self.held[self.games, seat, suit, rank] -= 1
            self.unplayed[self.games, suit, rank] -= 1
            self.down[self.games, suit, rank] += 1
            self.down_by_team[self.games, team, rank] += 1
        self.hands = self.hands[kept].reshape(len(self.games), seats, -1)
        return notes

    def fight(self, network: Network, endings: int) -> tuple[np.ndarray, np.ndarray, list[Note]]:
        """Decide the trick several times over: the scores and the lead after each ending."""
        suits, ranks = np.divmod(self.cards, RANK_COUNT)
        notes = []

        def ask(wars: Wars, rows: np.ndarray, chooser: np.ndarray) -> np.ndarray:
            game, ending = np.divmod(rows, endings)
            team = self.sides[game, chooser]
            kind = self.kinds[game, team]

            def choice(some: np.ndarray) -> Choice:
                at = game[some]
                war = rows[some]
                return Choice(
                    standing=self._standing(at, team[some]),
                    action=wars.action[war],
                    chooser=chooser[some],
                    rank=wars.rank[war],
                    suits=suits[at],
                    ranks=ranks[at],
                    ours=self.sides[at] == team[some, None],
                    fighting=wars.fighting[war],
                    faces=wars.faces[war],
                    to_act=wars.to_act[war],
                )

            everyone = choice(np.arange(len(rows)))
            target = np.where(
                kind == EASY, easy_seat(everyone), any_of(everyone.legal, self.random)
            )
            if len(some := np.flatnonzero(kind == LEARNER)):
                learner = choice(some)
                tried = try_out(network, war_features(learner), learner.legal, self.random)
                target[some] = tried.chosen
                notes.append(Note(tried, game[some], team[some], ending[some]))
            return target

        wars = Wars(self.table, ranks.repeat(endings, 0), self.random)
        winner = wars.fight(ask).reshape(-1, endings)
        point = pick(suits, winner)[:, :, None] == np.arange(len(self.table.suits))
        lead = pick(self.order, winner)
        if self.table.lead == "rotate":
            lead = self.order[:, 1:2].repeat(endings, 1)
        return self.scores[:, None] + point, lead, notes

    def next_trick(self, scores: np.ndarray, lead: np.ndarray) -> None:
        self.scores = scores
        self.lead = lead
        self.tricks_left -= 1

    def _standing(self, rows: np.ndarray, team: np.ndarray) -> TeamStanding:
        return TeamStanding(self.table, self.tricks_left, team, self.scores[rows])

    def _turn(self, rows: np.ndarray, column: int) -> Turn:
        seat = self.order[rows, column]
        team = self.sides[rows, column]
        suits, ranks = np.divmod(self.hands[rows, seat], RANK_COUNT)
        held = self.held[rows, seat]
        return Turn(
            standing=self._standing(rows, team),
            suits=suits,
            ranks=ranks,
            held=held,
            down=self.down[rows],
            unseen=self.unplayed[rows] - held,
            ours_down=self.down_by_team[rows, team],
            partner_next=self.sides[rows, column + 1 :] == team[:, None],
        )
