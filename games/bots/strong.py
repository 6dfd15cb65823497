"""The strong bot, which is also the stand-in: see docs/bots.md."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from games.rules.cards import RANKS, Card
from games.rules.moves import Action, Option
from games.rules.table import Table
from games.rules.view import SeatView

from . import easy, network
from .card_features import RANK_COUNT, Turn, card_features, card_number
from .standing import TeamStanding
from .war_features import ACTIONS, Choice, war_features


def choose(view: SeatView) -> Option:
    """Pick the option that the networks score highest."""
    assert view.decision
    if is_long_duel(view.table):
        return easy.choose(view)
    if view.decision.action is Action.PLAY:
        scores = _scores("cards", card_features(turn_of(view)))
        return view.hand[int(scores.argmax())]
    if view.teams:
        # In the final war only our own team counts, which leaves nothing to weigh.
        return easy.choose(view)
    choice = choice_of(view)
    allowed = choice.legal[0]
    own = choice.suits[0] == choice.standing.suit[0]
    if view.decision.action is Action.CROWN and (allowed & own).any():
        # Training teaches nothing about a game that is already decided, but a point is a point.
        allowed &= own
    scores = np.where(allowed, _scores("wars", war_features(choice)), -np.inf)
    return view.plays[int(scores.argmax())].seat


def is_long_duel(table: Table) -> bool:
    """Whether this is a table where the networks lose to the rule of thumb, and are not used."""
    return table.seats == 2 and table.decks > 2


def turn_of(view: SeatView) -> Turn:
    """The view of a seat that is to play a card, as a batch of one turn."""
    suits = view.table.suits
    held = _count(view.hand, suits)
    down = _count((play.card for play in view.plays), suits)
    gone = _count((play.card for trick in view.tricks for play in trick.plays), suits)
    by_partners = (play.card for play in view.plays if play.seat in view.partners)
    return Turn(
        standing=_standing(view),
        suits=np.array([[suits.index(card.suit) for card in view.hand]]),
        ranks=np.array([[RANKS.index(card.rank) for card in view.hand]]),
        held=held,
        down=down,
        unseen=_count(view.table.pack(), suits) - held - down - gone,
        ours_down=_count(by_partners, suits).sum(1),
        partner_next=np.array([[seat in view.partners for seat in view.yet_to_play[1:]]], bool),
    )


def choice_of(view: SeatView) -> Choice:
    """The view of a seat that is to crown, remove or add, as a batch of one choice."""
    war = view.war
    assert war
    assert war.rank
    seats, cards = zip(*view.plays, strict=True)
    faces = dict(war.throw)
    return Choice(
        standing=_standing(view),
        action=np.array([ACTIONS[war.action]]),
        chooser=np.array([seats.index(view.seat)]),
        rank=np.array([RANKS.index(war.rank)]),
        suits=np.array([[view.table.suits.index(card.suit) for card in cards]]),
        ranks=np.array([[RANKS.index(card.rank) for card in cards]]),
        ours=np.array([[seat == view.seat or seat in view.partners for seat in seats]]),
        fighting=np.array([[seat in war.seats for seat in seats]]),
        faces=np.array([[faces.get(seat, 0) for seat in seats]]),
        to_act=np.array([[seat in war.actors[1:] for seat in seats]]),
    )


def _standing(view: SeatView) -> TeamStanding:
    assert view.suit
    table = view.table
    return TeamStanding(
        table=table,
        tricks_left=table.tricks - len(view.tricks),
        suit=np.array([table.suits.index(view.suit)]),
        scores=np.array([[view.scores[suit] for suit in table.suits]]),
    )


def _count(cards: Iterable[Card], suits: str) -> np.ndarray:
    places = [card_number(card, suits) for card in cards]
    counts = np.bincount(np.array(places, int), minlength=len(suits) * RANK_COUNT)
    return counts.reshape(1, len(suits), RANK_COUNT).astype(np.float32)


def _scores(name: str, features: network.Features) -> np.ndarray:
    # Rounded, so that the order in which a processor adds can't split two equal options.
    return _network(name).scores(features)[0].round(6)


@cache
def _network(name: str) -> network.Network:
    return network.load(network.WEIGHTS, name, np.float64)
