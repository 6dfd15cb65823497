"""Whole games between bots, by the pure rules."""

from random import Random

from games.bots import easy, strong
from games.bots.match import play_on
from games.rules.chance import Chance
from games.rules.engine import replay
from games.rules.record import Record
from games.rules.state import GameState

PLAYERS = ("strong", "easy", "careless")


def careless(seed):
    """Stands for a person: a strong or an easy bot's choice, but one in five at random."""
    random = Random(seed)
    choose = random.choice([strong.choose, easy.choose])
    return lambda view: (
        random.choice(view.decision.options) if random.random() < 0.2 else choose(view)
    )


def played(table, players, seed):
    """The record of a game between one kind of `PLAYERS`."""
    choose = {"strong": strong.choose, "easy": easy.choose, "careless": careless(seed)}[players]
    chance = Chance(seed, ())
    deal = chance.deal(table)
    steps = play_on(GameState.dealt(deal), dict.fromkeys(table.suits, choose), chance)
    return Record(deal, tuple(move for move, _after in steps), None)


def before_each_trick(record):
    """The states by their number of finished tricks, each before its trick's first card."""
    states = [state for state, _events in replay(record.deal, record.moves)]
    return {len(state.tricks): state for state in reversed(states)}
