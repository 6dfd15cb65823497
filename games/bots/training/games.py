"""Many games at one kind of table, played side by side.

Two things are simpler than in the rules: cards that would make the hands uneven stay undealt, and
leading suits share the win instead of fighting a final war.
"""

from typing import NamedTuple

import numpy as np

from games.rules.table import Table

from ..card_features import RANK_COUNT, Turn, card_features, card_number
from ..network import Network
from ..standing import TeamStanding, pick
from ..war_features import Choice, war_features
from .players import EASY, LEARNER, Samples, easy_card, easy_seat, random_option, sample_policy
from .wars import WarBatch


class Experience(NamedTuple):
    """Decisions of the learner, with the game, the suit and the ending that each was made in."""

    samples: Samples
    game: np.ndarray
    suit: np.ndarray
    ending: np.ndarray


class GameBatch:
    """Games that are dealt together, and then played a trick at a time."""

    def __init__(self, table: Table, kinds: np.ndarray, random: np.random.Generator) -> None:
        """Deal a game for each row of `kinds`, which says who plays each of its suits."""
        self.table = table
        self.kinds = kinds
        self.random = random
        count, suits = kinds.shape
        pack = [card_number(card, table.suits) for card in table.pack()]
        self.tricks_left = len(pack) // table.seats
        dealt = random.permuted(np.tile(pack, (count, 1)), axis=1)
        dealt = dealt[:, : self.tricks_left * table.seats]
        self.hands = np.sort(dealt.reshape(count, table.seats, -1))
        self.held = np.zeros((count, table.seats, suits, RANK_COUNT), np.float32)
        self.games = np.arange(count)
        seats = np.arange(table.seats)
        card_suits, card_ranks = np.divmod(self.hands, RANK_COUNT)
        places = (self.games[:, None, None], seats[:, None], card_suits, card_ranks)
        np.add.at(self.held, places, 1)
        self.teams = random.permuted(np.tile(seats % suits, (count, 1)), axis=1)
        self.scores = np.zeros((count, suits), int)
        self.lead = np.zeros(count, int)

    def play_cards(self, network: Network) -> list[Experience]:
        """Let every seat play to the trick, and return what the learner chose."""
        seats = self.table.seats
        self.order = (self.lead[:, None] + np.arange(seats)) % seats
        self.sides = pick(self.teams, self.order)
        self.cards = np.zeros_like(self.order)
        self.down = np.zeros_like(self.held[:, 0])
        self.unplayed = self.held.sum(1)
        self.down_by_team = np.zeros_like(self.down)
        kept = np.ones(self.hands.shape, bool)
        experience = []
        for column in range(seats):
            seat = self.order[:, column]
            team = self.sides[:, column]
            kind = pick(self.kinds, team)
            hand = pick(self.hands, seat)
            chosen = self.random.integers(self.tricks_left, size=len(hand))
            easy = np.flatnonzero(kind == EASY)
            if len(easy):
                chosen[easy] = easy_card(self._turn(easy, column))
            learners = np.flatnonzero(kind == LEARNER)
            if len(learners) and self.tricks_left > 1:
                features = card_features(self._turn(learners, column))
                legal = np.ones_like(hand[learners], bool)
                samples = sample_policy(network, features, legal, self.random)
                chosen[learners] = samples.chosen
                ending = np.zeros_like(learners)
                experience.append(Experience(samples, learners, team[learners], ending))
            kept[self.games, seat, chosen] = False
            self.cards[:, column] = pick(hand, chosen)
            suit, rank = np.divmod(self.cards[:, column], RANK_COUNT)
            self.held[self.games, seat, suit, rank] -= 1
            self.unplayed[self.games, suit, rank] -= 1
            self.down[self.games, suit, rank] += 1
            self.down_by_team[self.games, team, rank] += 1
        self.hands = self.hands[kept].reshape(len(self.games), seats, -1)
        return experience

    def fight(
        self, network: Network, endings: int
    ) -> tuple[np.ndarray, np.ndarray, list[Experience]]:
        """Decide the trick `endings` times over.

        Return the scores and the lead after each ending, and what the learner chose.
        """
        suits, ranks = np.divmod(self.cards, RANK_COUNT)
        experience = []

        def ask(wars: WarBatch, rows: np.ndarray, chooser: np.ndarray) -> np.ndarray:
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
            easy_target = easy_seat(everyone)
            random_target = random_option(everyone.legal, self.random)
            target = np.where(kind == EASY, easy_target, random_target)
            learners = np.flatnonzero(kind == LEARNER)
            if len(learners):
                asked = choice(learners)
                samples = sample_policy(network, war_features(asked), asked.legal, self.random)
                target[learners] = samples.chosen
                experience.append(
                    Experience(samples, game[learners], team[learners], ending[learners])
                )
            return target

        wars = WarBatch(self.table, ranks.repeat(endings, 0), self.random)
        winner = wars.fight(ask).reshape(-1, endings)
        point = pick(suits, winner)[:, :, None] == np.arange(len(self.table.suits))
        lead = pick(self.order, winner)
        if self.table.lead == "rotate":
            lead = self.order[:, 1:2].repeat(endings, 1)
        return self.scores[:, None] + point, lead, experience

    def next_trick(self, scores: np.ndarray, lead: np.ndarray) -> None:
        """Go on from one ending of the trick."""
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
