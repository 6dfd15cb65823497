"""What a seat can answer its prompt with."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.view import SeatView

from .stakes import Stake, effect_of_card, effect_of_choice, stake_of


class Target(NamedTuple):
    """A seat that can be crowned, removed or added, with the suit that it fights for."""

    number: int
    name: str
    card: Card | None
    suit: str
    is_ours: bool
    effect: str


class PlayableCard(NamedTuple):
    card: Card
    effect: str
    is_ours: bool
    stake: Stake | None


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
        if self.action == Action.PLAY and self.view.tricks and not self.view.plays:
            return _("Lead a new trick.")  # the last one is still on the felt
        return str(words.REQUESTS[self.action]) if self.action else ""

    @property
    def playable(self) -> list[PlayableCard]:
        """Each card in the hand, with what it would do if played now."""
        view = self.view
        effects = {card: effect_of_card(view, card) for card in view.hand}
        # A line that is the same for a whole hand helps nobody to choose.
        tells_apart = len(set(effects.values())) > 1
        return [
            PlayableCard(
                card,
                effects[card] if tells_apart else "",
                card.suit == view.suit,
                stake_of(view, card),
            )
            for card in view.hand
        ]

    @property
    def targets(self) -> list[Target]:
        view = self.view
        cards = dict(view.plays)
        return [
            Target(
                number=seat,
                name=self.names[seat],
                card=cards.get(seat),
                suit=view.fights_for(seat),
                is_ours=view.fights_for(seat) == view.suit,
                effect=effect_of_choice(view, seat),
            )
            for seat in (view.decision.options if view.decision else ())
            if isinstance(seat, int)
        ]
