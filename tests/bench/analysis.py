"""`./test bench analysis chances [strong|easy] [GAMES] | review | time`

Every game here is played by the real rules, from seeds that training has never used.
"""

import resource
import statistics
from collections import defaultdict
from functools import cache
from itertools import count
from random import Random

from games.analysis.chances import chances
from games.analysis.steps import analyse
from games.bots import easy, strong
from games.bots.match import play_on
from games.rules.chance import Chance
from games.rules.engine import apply, replay
from games.rules.moves import Action
from games.rules.record import Record, read_value
from games.rules.state import GameState
from games.rules.table import Table
from games.story.findings import Finding, Grade

EVERY_NTH_TRICK = 3
FLAGGED = 200
PLAYOUTS_AN_OPTION = 10


def main(part="", *arguments):
    parts = {"chances": calibration, "review": confirmation, "time": timing}
    for measure in [parts[part]] if part else parts.values():
        measure(*arguments)


def calibration(bot="strong", games=2000):
    """The chances before every third trick, against who then won."""
    choose = {"strong": strong.choose, "easy": easy.choose}[bot]
    tenths = defaultdict(list)
    brier = baseline = 0
    for game in range(int(games)):
        states = states_of(played(Table(), choose, f"calibration/{bot}/{game}"))
        before = {len(state.tricks): state for state in reversed(states)}
        for trick in range(game % EVERY_NTH_TRICK, Table().tricks, EVERY_NTH_TRICK):
            state = before[trick]
            by_score = from_score(tuple(state.scores.values()), Table().tricks - trick)
            for (suit, chance), plain in zip(chances(state).items(), by_score, strict=True):
                won = suit == states[-1].winner
                tenths[min(int(chance * 10), 9)].append((game, chance, won))
                brier += (chance - won) ** 2
                baseline += (plain - won) ** 2
    print(
        f"{games} games of {bot} bots. Brier score against the score alone: {brier / baseline:.3f}"
    )
    for tenth, cases in sorted(tenths.items()):
        in_games, said, won = zip(*cases, strict=True)
        said, won = (100 * statistics.fmean(column) for column in (said, won))
        print(
            f"{10 * tenth:3} to {10 * tenth + 10:3}%: said {said:4.1f}, won {won:4.1f}, "
            f"off by {won - said:+.1f}, from {len(set(in_games))} games"
        )


def confirmation():
    """Play flagged decisions out both ways, with the real hands, the real bots and new dice."""
    said, gains = [], []
    for game in count():
        record = played(Table(), careless(game), f"review/{game}")
        states = states_of(record)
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
            record = played(table, careless(game), f"time/{game}")
            began = core_seconds()
            list(analyse(record, own_moves(record), with_chances=True))
            seconds.append(core_seconds() - began)
        print(f"{name}: median {statistics.median(seconds):.1f} s, at most {max(seconds):.1f}")


def core_seconds():
    used = resource.getrusage(resource.RUSAGE_SELF)
    return used.ru_utime + used.ru_stime


def careless(seed):
    """Stands for a person: the rule of thumb, and one choice in five at random."""
    random = Random(seed)
    return lambda view: (
        random.choice(view.decision.options) if random.random() < 0.2 else easy.choose(view)
    )


def played(table, choose, seed):
    chance = Chance(seed, ())
    deal = chance.deal(table)
    steps = play_on(GameState.dealt(deal), dict.fromkeys(table.suits, choose), chance)
    return Record(deal, tuple(move for move, _after in steps), None)


def states_of(record):
    return [state for state, _events in replay(record.deal, record.moves)]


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
