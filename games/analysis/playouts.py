"""Playing a real position out in many worlds at once, using the bots' training simulation."""

import numpy as np

from games.bots.card_features import RANK_COUNT, card_number
from games.bots.simulation.critic import critic_features, sigmoid
from games.bots.simulation.wars import WarBatch
from games.bots.standing import pick
from games.rules.view import SeatView

from .networks import critic, policy
from .people import ErringBatch, unknown_kinds
from .worlds import Worlds

# How often the last trick that is played has its wars fought, to average out the dice.
ENDINGS = 4
_NO_CARD = -1


def play_out(view: SeatView, worlds: Worlds, until: int, random: np.random.Generator) -> np.ndarray:
    """Each suit's chance in each world, from the public part of this view.

    Players who err play until `until` tricks are finished, and the critic judges what is left.
    """
    table = view.table
    scores = np.tile(list(view.scores.values()), (len(worlds.teams), 1, 1))
    if len(view.tricks) == table.tricks:
        return _shares_of_win(scores)[:, 0]
    if until == table.tricks - 1:  # the last cards are forced, so playing them is exact
        until = table.tricks
    batch = Playouts(view, worlds, random)
    lead = batch.lead[:, None]
    for trick in range(len(view.tricks), until):
        scores, lead = batch.play_trick(ENDINGS if trick + 1 == until else 1)
    if until == table.tricks:
        return _shares_of_win(scores).mean(1)
    return _judged(batch, scores, lead, table.tricks - until).mean(1)


class Playouts(ErringBatch):
    """A batch that begins at a real position, which may be in mid-trick or in mid-war.

    Where the deal was uneven, each longer hand keeps one card at random for the short last trick.
    """

    def __init__(self, view: SeatView, worlds: Worlds, random: np.random.Generator) -> None:
        table = view.table
        count = len(worlds.teams)
        hands = [random.permuted(hand, axis=1) for hand in worlds.hands]
        # A card on the table goes back first in its hand, to be played again.
        for seat, card in view.plays:
            hands[seat] = np.insert(hands[seat], 0, card_number(card, table.suits), axis=1)
        size = min(hand.shape[1] for hand in hands)
        even_hands = np.stack([hand[:, :size] for hand in hands], 1)
        kinds = unknown_kinds(count, len(table.suits))
        self._sit_down(table, kinds, random, even_hands, worlds.teams)
        self._kept = np.full((count, table.seats), _NO_CARD)
        for seat, hand in enumerate(hands):
            if hand.shape[1] > size:
                self._kept[:, seat] = hand[:, size]
                suit, rank = np.divmod(hand[:, size], RANK_COUNT)
                self.held[self.games, seat, suit, rank] += 1
                self.short_tricks = 1
        self._seats_down = [play.seat for play in view.plays]
        self._war = view.war
        self.cards_down = len(view.plays)
        self.scores[:] = list(view.scores.values())
        self.lead[:] = [*self._seats_down, *view.yet_to_play][0]

    def play_trick(self, endings: int) -> tuple[np.ndarray, np.ndarray]:
        """Play a trick, and return the scores and lead after each ending. Keep the first."""
        if self.tricks_left:
            self.play_cards(policy("cards"))
        else:
            self._play_kept_cards()
        scores, lead, _choices = self.fight(policy("wars"), endings)
        self.next_trick(scores[:, 0], lead[:, :1].ravel())
        return scores, lead

    def _play_kept_cards(self) -> None:
        everyone = (self.lead[:, None] + np.arange(self.table.seats)) % self.table.seats
        has_card = pick(self._kept, everyone) != _NO_CARD
        self.order = everyone[has_card].reshape(len(everyone), -1)
        self.sides = pick(self.teams, self.order)
        self.cards = pick(self._kept, self.order)

    def _wars(self, ranks: np.ndarray) -> WarBatch:
        wars = super()._wars(ranks)
        if self._war:
            wars.resume(self._war, self._seats_down)
            self._war = None
        return wars


def _shares_of_win(scores: np.ndarray) -> np.ndarray:
    """Return each suit's share of the win. Suits that tie for the lead get equal shares."""
    leading = scores == scores.max(2, keepdims=True)
    return leading / leading.sum(2, keepdims=True)


def _judged(batch: Playouts, scores: np.ndarray, lead: np.ndarray, tricks_left: int) -> np.ndarray:
    """The critic's chances by world, ending and suit. A suit that can't catch up has none."""
    world, suit = np.indices(batch.kinds.shape).reshape(2, -1)
    features = critic_features(batch, world, suit, scores[world], lead[world])
    values = sigmoid(critic().scores(features)).astype(float) + 1e-9
    values = values.reshape(*batch.kinds.shape, -1).transpose(0, 2, 1)
    values *= scores + tricks_left >= scores.max(2, keepdims=True)
    return values / values.sum(2, keepdims=True)
