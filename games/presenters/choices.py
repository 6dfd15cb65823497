"""What a seat can answer its prompt with."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.trick import Play, contenders, war_ranks
from games.rules.view import SeatView


class Target(NamedTuple):
    """A seat that can be crowned, removed or added, with the suit that it fights for."""

    number: int
    name: str
    card: Card | None
    suit: str


class PlayableCard(NamedTuple):
    card: Card
    effect: str


@dataclass(frozen=True)
class Choices:
    """The choices of a view's own seat, which has none unless it is asked."""

    view: SeatView
    names: tuple[str, ...]

    @property
    def action(self) -> Action | None:
        return self.view.decision.action if self.view.decision else None

    @property
    def request(self) -> str:
        return str(words.REQUESTS[self.action]) if self.action else ""

    @property
    def playable(self) -> list[PlayableCard]:
        """Each card in the hand, with what it would do if played now."""
        return [PlayableCard(card, self._effect(card)) for card in self.view.hand]

    @property
    def targets(self) -> list[Target]:
        view = self.view
        cards = dict(view.plays)
        return [
            Target(seat, self.names[seat], cards.get(seat), view.fights_for(seat))
            for seat in (view.decision.options if view.decision else ())
            if isinstance(seat, int)
        ]

    def _effect(self, card: Card) -> str:
        plays = [*self.view.plays, Play(self.view.seat or 0, card)]
        wars = war_ranks(plays)
        last = len(self.view.yet_to_play) == 1
        war = {"war": words.war_name(card.rank).lower()}
        if card.rank in wars[1:]:
            return _("In a lower %(war)s, fought only if the higher one passes on.") % war
        if card.rank in wars:
            joins = card.rank in war_ranks(self.view.plays)
            return (_("Joins the leading %(war)s.") if joins else _("Starts a %(war)s.")) % war
        if not wars and contenders(plays) == plays[-1:]:
            if last:
                return _("Wins the trick for %(suit)s.") % {"suit": words.suit_name(card.suit)}
            return _("The highest card so far. Any war would beat it.")
        if last or (wars and card.rank < wars[0]):
            return _("Not in the fight for this trick.")
        return _("Counts only if somebody matches its rank.")
