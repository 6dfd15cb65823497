"""Train the strong bot from nothing: `python -m games.bots.training`."""

import argparse
from pathlib import Path

import numpy as np

from games.rules.table import Table

from ..network import WEIGHTS, save
from ..simulation.batch import GameBatch
from ..simulation.players import EASY, RANDOM
from .trainer import BotTrainer, draw_kinds, draw_table

CARDS_A_ROUND = 96_000
REPORT_EVERY = 50


def train(rounds: int, seed: int, path: Path) -> None:
    """Train new networks, and at intervals save them to `path` and print how they do."""
    trainer = BotTrainer(seed)
    wins_against: dict[int, list[float]] = {RANDOM: [], EASY: []}
    for done in range(1, rounds + 1):
        table = draw_table(trainer.random)
        # Every card is weighed against the rest of its hand, so long hands cost more.
        cost = max(96, len(table.pack()) * max(12, table.tricks) // 12)
        kinds = draw_kinds(table, CARDS_A_ROUND // cost, trainer.random)
        games = GameBatch(table, kinds, trainer.random)
        # Full steps on rare tables would undo much of what the ideal one has taught.
        full_rate = 0.0015 if table == Table() else 0.0006
        decay = 1 - (done - 1) / rounds
        won = trainer.train_on(games, full_rate * decay, entropy_bonus=0.002 + 0.03 * decay**2)
        if table == Table():
            for kind, wins in wins_against.items():
                has_three_such_teams = (kinds == kind).sum(1, keepdims=True) == 3
                wins.extend(won[has_three_such_teams & (kinds != kind)])
        if done % REPORT_EVERY == 0 or done == rounds:
            save(path, {name: trainer.network(name) for name in ("cards", "wars")})
            random = _mean(wins_against[RANDOM])
            easy = _mean(wins_against[EASY])
            print(f"round {done}: {random:.1%} against random, {easy:.1%} against easy", flush=True)
            wins_against = {RANDOM: [], EASY: []}


def _mean(wins: list[float]) -> float:
    return np.sum(wins) / max(len(wins), 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1050)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.seed, arguments.out)
