"""`./test bench reader [fit]`: how many rivals the reader names, or new weights for its tells."""

import statistics
from multiprocessing import Pool

import numpy as np

from games.deduction.reading import name_teams
from games.deduction.tells import TellKind, tells_in
from games.rules.table import tables_for
from games.rules.view import view_of
from tests.support.bot_games import PLAYERS, before_each_trick, played

GAMES = 300
AFTER_TRICKS = (3, 6, 11)
FITTED_AT = (4, 8, 8, 12)  # seats, all in four teams


def main(part=""):
    with Pool() as pool:
        if part == "fit":
            return fit(pool)
        rows = [(8, players) for players in PLAYERS]
        rows += [(seats, "careless") for seats in (3, 4, 6, 12)]
        for seats, players in rows:
            games = pool.starmap(named_rightly, [(seats, players, game) for game in range(GAMES)])
            *shares, easy = (f"{statistics.fmean(one):.0%}" for one in zip(*games, strict=True))
            print(
                f"{seats} seats, {players}: {shares} after {AFTER_TRICKS} tricks, "
                f"and an easy bot {easy} after the last of those",
                flush=True,
            )
        return print("Target: 80% at 8 seats after 6 tricks.")


def named_rightly(seats, players, game):
    """The shares of one seat's rivals, in a game that the weights were not fitted to."""
    table = tables_for(seats)[0]
    before = before_each_trick(played(table, players, f"reader/{players}/{game}"))

    def share(tricks, is_easy=False):
        state = before[min(tricks, table.tricks - 1)]
        view = view_of(state, game % seats)
        named = zip(name_teams(view, is_easy=is_easy), state.teams, strict=True)
        return statistics.fmean(suit == team for suit, team in named if team != view.suit)

    return [*map(share, AFTER_TRICKS), share(AFTER_TRICKS[-1], is_easy=True)]


def fit(pool):
    """Softmax regression of each seat's team on its tells, with the same weights for every suit."""
    games = pool.starmap(tells_and_teams, [(one, n) for one in PLAYERS for n in range(150)])
    tells, teams = (np.concatenate(part) for part in zip(*games, strict=True))
    weights = np.zeros(len(TellKind))
    for _step in range(1000):
        odds = np.exp(tells @ weights)
        errors = np.eye(4)[teams] - odds / odds.sum(1, keepdims=True)
        weights += 1.5 * np.einsum("sk,skt->t", errors, tells) / len(teams)
    for kind, weight in zip(TellKind, weights, strict=True):
        print(f"    TellKind.{kind.name}: {weight:.1f},")


def tells_and_teams(players, game):
    """By seat and suit, how much of each kind of tell there is, somewhere in a game."""
    table = tables_for(FITTED_AT[game % len(FITTED_AT)])[0]
    before = before_each_trick(played(table, players, f"fit/{players}/{game}"))
    state = before[min(4 + game % 9, table.tricks)]
    counts = np.zeros((table.seats, len(table.suits), len(TellKind)))
    for tell in tells_in(view_of(state, None)):
        place = tell.seat, table.suits.index(tell.suit), list(TellKind).index(tell.kind)
        counts[place] += tell.freedom
    return counts, [table.suits.index(team) for team in state.teams]
