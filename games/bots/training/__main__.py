"""Train the strong bot from nothing: `python -m games.bots.training`."""

import argparse
from pathlib import Path

import numpy as np

from games.rules.table import Table

from ..network import WEIGHTS, save
from .games import Games
from .players import EASY, RANDOM
from .school import School, draw_kinds, draw_table

CARDS_A_ROUND = 96_000
REPORT_EVERY = 50


def train(rounds: int, seed: int, path: Path) -> None:
    school = School(seed)
    shares: dict[int, list[float]] = {RANDOM: [], EASY: []}
    for done in range(1, rounds + 1):
        table = draw_table(school.random)
        # Every card is weighed against the rest of its hand, so long hands cost more.
        cost = max(96, len(table.pack()) * max(12, table.tricks) // 12)
        kinds = draw_kinds(table, CARDS_A_ROUND // cost, school.random)
        left = 1 - (done - 1) / rounds
        games = Games(table, kinds, school.random)
        # Full steps on rare tables would undo much of what the ideal one has taught.
        rate = (0.0015 if table == Table() else 0.0006) * left
        won = school.teach(games, rate, daring=0.002 + 0.03 * left**2)
        if table == Table():
            for kind, seen in shares.items():
                alone = ((kinds == kind).sum(1, keepdims=True) == 3) & (kinds != kind)
                seen.extend(won[alone])
        if done % REPORT_EVERY == 0 or done == rounds:
            save(path, {name: school.network(name) for name in ("cards", "wars")})
            random, easy = (np.sum(seen) / max(len(seen), 1) for seen in shares.values())
            print(f"round {done}: {random:.1%} against random, {easy:.1%} against easy", flush=True)
            shares = {RANDOM: [], EASY: []}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1050)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.seed, arguments.out)
