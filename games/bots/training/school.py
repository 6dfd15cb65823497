"""One round of training: play a batch of games, and learn from what each decision gained."""

from dataclasses import replace
from typing import Any

import numpy as np

from games.rules.table import HOUSE_RULES, MAX_DECKS, MAX_SEATS, Table, tables_for

from ..network import Features, Network
from .critic import prospects, share_of_win
from .games import Games, Note
from .learning import Pupil, new_network, sigmoid
from .players import EASY, LEARNER, RANDOM, Tried

ENDINGS = 4  # how often each trick's wars are fought, to average out the dice
MEMORY = 0.6  # how much of a trick's gain is credited to the trick before it

# The inputs of each network (shared, per option) and the width of its first layer.
SHAPES = {
    "cards": (99, 40, 80),
    "wars": (58, 15, 48),
    "critic": (48, 59, 64),
    "par of cards": (99, 40, 48),
    "par of wars": (58, 15, 48),
}


def draw_table(random: np.random.Generator) -> Table:
    """Mostly the ideal table, and otherwise any, the small ones more often."""
    if random.random() < 0.65:
        return Table()
    any_size = int(random.integers(2, MAX_SEATS + 1))
    players = random.choice([2, 2, 3, 4, 4, 6, 8, 9, 12, any_size, any_size, any_size])
    tables = tables_for(int(players)) or [Table()]
    table = tables[random.integers(len(tables)) if random.random() < 0.4 else 0]
    if random.random() < 0.4:
        fewest = (table.team_size + 1) // 2
        table = replace(table, decks=int(random.integers(fewest, MAX_DECKS + 1, size=2).min()))
    house: dict[str, Any] = {
        rule: values[random.random() < 0.3] for rule, values in HOUSE_RULES.items()
    }
    return replace(table, spare_kings=random.random() < 0.7, **house)


def draw_kinds(table: Table, count: int, random: np.random.Generator) -> np.ndarray:
    """A learner against easy teams, against random teams, or against a mix with itself in it."""
    mixed = random.choice([LEARNER, EASY, RANDOM], (count, len(table.suits)), p=[0.6, 0.3, 0.1])
    field = random.choice([LEARNER, EASY, RANDOM], (count, 1), p=[0.3, 0.4, 0.3])
    kinds = np.where(field == LEARNER, mixed, field)
    kinds[np.arange(count), random.integers(len(table.suits), size=count)] = LEARNER
    return kinds


class School:
    """`cards` and `wars` are the bot. The other networks tell a good decision from good luck."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.pupils = {
            name: Pupil(new_network(*shape, self.random)) for name, shape in SHAPES.items()
        }

    def network(self, name: str) -> Network:
        return self.pupils[name].network

    def teach(self, games: Games, rate: float, daring: float) -> np.ndarray:
        """Returns each suit's share of the win in each game."""
        game, suit = np.nonzero(games.kinds == LEARNER)
        team_at = np.zeros_like(games.kinds)
        team_at[game, suit] = np.arange(len(game))
        outlook = prospects(games, game, suit, games.scores[game, None], games.lead[game, None])
        hopes = sigmoid(self.network("critic").scores(outlook))
        tricks = []
        war_lessons = []
        while games.tricks_left:
            before = outlook
            hope = hopes[:, 0]
            card_notes = games.play_cards(self.network("cards"))
            scores, lead, war_notes = games.fight(self.network("wars"), ENDINGS)
            games.next_trick(scores[:, 0], lead[:, 0])
            if games.tricks_left:
                outlook = prospects(games, game, suit, scores[game], lead[game])
                hopes = sigmoid(self.network("critic").scores(outlook))
            else:
                hopes = share_of_win(scores[game], suit)
            tricks.append((before, hope, hopes.mean(1) - hope, card_notes))
            if war_notes:
                note = _joined(war_notes)
                gains = hopes - hopes.mean(1, keepdims=True)
                war_lessons.append((note.tried, gains[team_at[note.game, note.suit], note.ending]))

        critic_lessons = []
        card_lessons = []
        gain = np.zeros(len(game))
        for before, hope, change, card_notes in reversed(tricks):
            gain = change + MEMORY * gain
            critic_lessons.append((before, np.clip(hope + gain, 0, 1)))
            if card_notes:
                note = _joined(card_notes)
                card_lessons.append((note.tried, gain[team_at[note.game, note.suit]]))

        self.pupils["critic"].fit(critic_lessons, rate, odds=True)
        self._improve("cards", card_lessons, rate, daring)
        self._improve("wars", [_merged(war_lessons)], rate, daring)
        leading = games.scores == games.scores.max(1, keepdims=True)
        return leading / leading.sum(1, keepdims=True)

    def _improve(
        self, name: str, lessons: list[tuple[Tried, np.ndarray]], rate: float, daring: float
    ) -> None:
        """A decision is credited with its gain above par, the usual gain in its position."""
        par = self.pupils[f"par of {name}"]
        # A change in the chance to win is small, and networks learn numbers near 1 best.
        usual = [(_expected(tried), 10 * gain) for tried, gain in lessons]
        above_par = [
            (tried, gain - par.network.scores(position)[:, 0])
            for (tried, _), (position, gain) in zip(lessons, usual, strict=True)
        ]
        par.fit(usual, rate, odds=False)
        self.pupils[name].improve(above_par, rate, daring)


def _expected(tried: Tried) -> Features:
    """The decision with its average option, which says nothing of the one that was chosen."""
    return Features(tried.features.shared, tried.chances[:, None] @ tried.features.options)


def _all_of(parts: list[Tried]) -> Tried:
    features, *rest = zip(*parts, strict=True)
    joined = Features(*map(np.concatenate, zip(*features, strict=True)))
    return Tried(joined, *map(np.concatenate, rest))


def _joined(notes: list[Note]) -> Note:
    tried, *rest = zip(*notes, strict=True)
    return Note(_all_of(list(tried)), *map(np.concatenate, rest))


def _merged(lessons: list[tuple[Tried, np.ndarray]]) -> tuple[Tried, np.ndarray]:
    tried, gains = zip(*lessons, strict=True)
    return _all_of(list(tried)), np.concatenate(gains)
