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
from .players import (
    EASY,
    LEARNER,
    RANDOM,
    Samples,
    easy_card,
    easy_seat,
    random_option,
    sample_policy,
)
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
        count, suits = kinds.shape
        pack = [card_number(card, table.suits) for card in table.pack()]
        dealt = random.permuted(np.tile(pack, (count, 1)), axis=1)
        dealt = dealt[:, : len(pack) // table.seats * table.seats]
        hands = np.sort(dealt.reshape(count, table.seats, -1))
        teams = random.permuted(np.tile(np.arange(table.seats) % suits, (count, 1)), axis=1)
        self._sit_down(table, kinds, random, hands, teams)

    def _sit_down(
        self,
        table: Table,
        kinds: np.ndarray,
        random: np.random.Generator,
        hands: np.ndarray,
        teams: np.ndarray,
    ) -> None:
        self.table = table
        self.kinds = kinds
        self.random = random
        self.hands = hands
        self.teams = teams
        count, suits = kinds.shape
        self.games = np.arange(count)
        self.tricks_left = hands.shape[2]
        self.held = np.zeros((count, table.seats, suits, RANK_COUNT), np.float32)
        card_suits, card_ranks = np.divmod(hands, RANK_COUNT)
        seats = np.arange(table.seats)[:, None]
        np.add.at(self.held, (self.games[:, None, None], seats, card_suits, card_ranks), 1)
        self.scores = np.zeros((count, suits), int)
        self.lead = np.zeros(count, int)
        # These two are set by a batch that continues a real game: see `games/analysis/playouts.py`.
        self.cards_down = 0  # so many seats have played to this trick, each its first card
        self.short_tricks = 0  # to come after these, with only some seats in them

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
            kind = self._who_plays(team)
            hand = pick(self.hands, seat)
            chosen = self.random.integers(self.tricks_left, size=len(hand))
            if column < self.cards_down:
                kind = np.full_like(kind, RANDOM)
                chosen[:] = 0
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
            kind = self._who_chooses(game, team)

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

        wars = self._wars(ranks.repeat(endings, 0))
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
        self.cards_down = 0

    def _who_plays(self, team: np.ndarray) -> np.ndarray:
        """The kind of player that picks this team's card in each game."""
        return pick(self.kinds, team)

    def _who_chooses(self, game: np.ndarray, team: np.ndarray) -> np.ndarray:
        """The kind of player that makes each of these choices in a war."""
        return self.kinds[game, team]

    def _wars(self, ranks: np.ndarray) -> WarBatch:
        return WarBatch(self.table, ranks, self.random)

    def _standing(self, rows: np.ndarray, team: np.ndarray) -> TeamStanding:
        tricks_left = self.tricks_left + self.short_tricks
        return TeamStanding(self.table, tricks_left, team, self.scores[rows])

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
