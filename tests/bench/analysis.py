"""`./test bench analysis chances [GAMES [SEATS…]] | review | time`

Every game here is played by the real rules, from seeds that training has never used.
"""

import resource
import statistics
from collections import defaultdict
from functools import cache
from itertools import count, product
from multiprocessing import Pool

import numpy as np

from games.analysis.chances import chances
from games.analysis.steps import analyse
from games.bots import strong
from games.bots.match import play_on
from games.rules.chance import Chance
from games.rules.engine import apply
from games.rules.moves import Action
from games.rules.record import read_value
from games.rules.referee import play_out
from games.rules.table import Table, tables_for
from games.story.findings import Finding, Grade
from tests.rules.positions import states_of
from tests.support.bot_games import before_each_trick, played

GAMES = 1000
SIZES = (3, 4, 6, 8, 12)
FEWEST_GAMES = 100  # for a tenth to count
FLAGGED = 200
PLAYOUTS_AN_OPTION = 10


def main(part="", *arguments):
    parts = {"chances": calibration, "review": confirmation, "time": timing}
    for measure in [parts[part]] if part else parts.values():
        measure(*arguments)


def calibration(games=GAMES, *sizes):
    """The chances before every trick, against who then won."""
    with Pool() as pool:
        for seats, players in product(map(int, sizes or SIZES), ("strong", "careless")):
            jobs = [(seats, players, game) for game in range(int(games))]
            cases = np.concatenate(pool.starmap(said_and_won, jobs, chunksize=20))
            print(f"{seats} seats, {players}: {how_well_they_hold(*cases.T)}", flush=True)
    print("Targets: within 5 points, and at most 4% for those under 2%.")


def said_and_won(seats, players, game):
    """A row for each suit that can still win, before each trick."""
    table = tables_for(seats)[0]
    record = played(table, players, f"calibration/{players}/{game}")
    winner = play_out(record).winner
    rows = []
    for trick, state in before_each_trick(record).items():
        if trick < table.tricks:
            by_score = from_score(tuple(state.scores.values()), table.tricks - trick)
            for (suit, chance), plain in zip(chances(state).items(), by_score, strict=True):
                if 0 < chance < 1:
                    rows.append((chance, plain, suit == winner, game))
    return np.array(rows)


def how_well_they_hold(said, by_score, won, game):
    tenths = (said * 10).astype(int)
    gaps = {
        tenth: 100 * (won - said)[tenths == tenth].mean()
        for tenth in range(10)
        if len(set(game[tenths == tenth])) >= FEWEST_GAMES
    }
    worst = max(gaps, key=lambda tenth: abs(gaps[tenth]))
    brier = ((said - won) ** 2).mean() / ((by_score - won) ** 2).mean()
    return (
        f"worst of {len(gaps)} tenths {gaps[worst]:+.1f} points at {10 * worst}%, "
        f"under 2% won {won[said < 0.02].mean():.1%}, Brier {brier:.3f} × the score's; "
        f"all: {' '.join(f'{gap:+.0f}' for gap in gaps.values())}"
    )


def confirmation():
    """Play flagged decisions out both ways, with the real hands, the real bots and new dice."""
    said, gains = [], []
    for game in count():
        record = played(Table(), "careless", f"review/{game}")
        states = list(states_of(record))
        for step in analyse(record, own_moves(record), with_chances=False):
            for finding in (Finding(**stored) for stored in step["findings"]):
                if finding.grade is Grade.MISTAKE and len(gains) < FLAGGED:
                    move = record.moves[finding.move]
                    advised = move._replace(value=read_value(move.action, finding.advice))
                    state, seed = states[finding.move], f"confirm/{len(gains)}"
                    gains.append(share_won(state, advised, seed) - share_won(state, move, seed))
                    said.append(finding.loss)
        if len(gains) == FLAGGED:
            break
    margin = 1.97 * statistics.stdev(gains) / FLAGGED**0.5
    print(
        f"{FLAGGED} flagged decisions in {game + 1} games. The review said "
        f"{100 * statistics.fmean(said):.1f} points, and the playouts "
        f"{100 * statistics.fmean(gains):.1f} ± {100 * margin:.1f} (95%)."
    )


def timing():
    """Seconds of one core for the chances and a review of every seat."""
    tables = {"8 seats": (Table(), 10), "32 seats": (Table("SHDC", 8, 8), 1)}
    tables["2 seats, 96 tricks"] = (Table("SH", 1, 8), 1)
    tables["4 seats, 96 tricks"] = (Table("SHDC", 1, 8), 1)
    for name, (table, games) in tables.items():
        seconds = []
        for game in range(games):
            record = played(table, "careless", f"time/{game}")
            began = core_seconds()
            list(analyse(record, own_moves(record), with_chances=True))
            seconds.append(core_seconds() - began)
        print(f"{name}: median {statistics.median(seconds):.1f} s, at most {max(seconds):.1f}")


def core_seconds():
    used = resource.getrusage(resource.RUSAGE_SELF)
    return used.ru_utime + used.ru_stime


def own_moves(record):
    moves = defaultdict(list)
    for index, move in enumerate(record.moves):
        if move.action is not Action.ROLL:
            moves[str(move.seat)].append(index)
    return moves


def share_won(state, move, seed):
    after, _events = apply(state, move)
    bots = dict.fromkeys(state.table.suits, strong.choose)
    wins = 0
    for playout in range(PLAYOUTS_AN_OPTION):
        ends = [end for _move, end in play_on(after, bots, Chance(f"{seed}/{playout}", ()))]
        wins += (ends or [after])[-1].winner == state.teams[move.seat]
    return wins / PLAYOUTS_AN_OPTION


@cache
def from_score(scores, tricks_left):
    """Each suit's exact chance, if every trick were as likely to go to one suit as another."""
    if not tricks_left:
        return [(points == max(scores)) / scores.count(max(scores)) for points in scores]
    after = [
        from_score(tuple(p + (n == suit) for n, p in enumerate(scores)), tricks_left - 1)
        for suit in range(len(scores))
    ]
    return [statistics.fmean(column) for column in zip(*after, strict=True)]
