"""A seat's view, laid out for drawing. The table, the replay and the guide all show one."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.rules.cards import KING, Card
from games.rules.moves import Action
from games.rules.trick import Play, Trick, contenders, war_ranks
from games.rules.view import SeatView
from games.selectors.log import LoggedEvent

from .scene import scene_of

# Larger tables are laid out in rows on a desktop too.
LARGEST_RING = 12


class SeatTile(NamedTuple):
    number: int
    name: str
    classes: str
    order: int | None  # in this trick
    card: Card | None
    die: int | None  # 0 for one that is yet to be rolled
    team: str | None
    is_partner: bool
    is_bot: bool
    state: str  # for a screen reader


class Target(NamedTuple):
    """A seat that can be crowned, removed or added, with the suit that it fights for."""

    number: int
    name: str
    card: Card | None
    suit: str


class PlayableCard(NamedTuple):
    card: Card
    effect: str


class Board:
    """The score, the seats and the war, and the choices that the view's own seat has."""

    def __init__(
        self,
        view: SeatView,
        names: Sequence[str],
        happened: Sequence[LoggedEvent],
        bots: Collection[int] = (),
    ) -> None:
        self.view = view
        self.names = names
        self._bots = bots
        self.scene = scene_of(happened, names, len(view.tricks))
        self.trick = min(len(view.tricks) + 1, view.table.tricks)
        self.scores = tuple(view.scores.items())
        self.ring = view.table.seats <= LARGEST_RING
        self.partners = tuple(names[seat] for seat in view.partners)
        self.action = view.decision.action if view.decision else None
        self.request = words.REQUESTS[self.action] if self.action else ""

    @cached_property
    def tiles(self) -> list[SeatTile]:
        """The seats in play order, or by team once they are unmasked."""
        view = self.view
        lingering = self._lingering_trick
        cards = dict(lingering.plays if lingering else view.plays)
        dice = dict(view.war.throw) if view.war else {}
        leading = self._leading_seats()
        return [
            SeatTile(
                number=seat,
                name=self.names[seat],
                classes=self._classes(seat, seat in leading),
                order=None if view.teams else place,
                card=cards.get(seat),
                die=0 if view.awaited.get(seat) is Action.ROLL else dice.get(seat),
                team=view.teams[seat] if view.teams else None,
                is_partner=seat in view.partners,
                is_bot=seat in self._bots,
                state=self._state_in_words(seat),
            )
            for place, seat in enumerate(self._seat_order(), 1)
        ]

    @cached_property
    def standing(self) -> str:
        """A line on who has the trick if nothing changes."""
        if war := self.view.war:
            name = words.war_name(war.rank)
            is_shown = self.scene and self.scene.title.startswith(name)
            return "" if is_shown else _("Now: %(what)s") % {"what": name}
        if self._lingering_trick:
            return _("These cards are from the last trick.")
        if not (top := contenders(self.view.plays)):
            return ""
        if len(top) > 1:
            return _("Leading: %(what)s") % {"what": words.war_name(top[0].card.rank)}
        return _("Leading: %(what)s") % {"what": words.card_name(top[0].card)}

    @cached_property
    def waiting_for(self) -> str:
        view = self.view
        if not view.awaited:
            return ""
        names = {"names": words.listed(self.names[seat] for seat in view.awaited)}
        return {
            Action.PLAY: _("Waiting for %(names)s to play."),
            Action.ROLL: _("Waiting for %(names)s to roll."),
            Action.REMOVE: _("%(names)s rolled 2, and must remove someone (§2)."),
            Action.ADD: _("%(names)s rolled 5, and must add someone (§5)."),
            Action.CROWN: _("Waiting for %(names)s to crown the winner."),
        }[next(iter(view.awaited.values()))] % names

    @cached_property
    def playable(self) -> list[PlayableCard]:
        """Each card in the hand, with what it would do if played now."""
        return [PlayableCard(card, self._effect(card)) for card in self.view.hand]

    @cached_property
    def targets(self) -> list[Target]:
        view = self.view
        cards = dict(self.view.plays)
        return [
            Target(seat, self.names[seat], cards.get(seat), view.fights_for(seat))
            for seat in (view.decision.options if view.decision else ())
            if isinstance(seat, int)
        ]

    @property
    def winners(self) -> list[str]:
        teams = self.view.teams or ()
        return [self.names[seat] for seat, team in enumerate(teams) if team == self.view.winner]

    @property
    def in_king_war(self) -> bool:
        return bool(self.view.war and self.view.war.rank == KING)

    @property
    def _lingering_trick(self) -> Trick | None:
        """The last trick, which stays on the table until the next begins, to be seen."""
        view = self.view
        return view.tricks[-1] if view.tricks and not (view.plays or view.teams) else None

    def _seat_order(self) -> list[int]:
        view = self.view
        played = [play.seat for play in view.plays]
        order = list(dict.fromkeys([*played, *view.yet_to_play, *range(view.table.seats)]))
        if teams := view.teams:
            order.sort(key=lambda seat: teams[seat])
        return order

    def _leading_seats(self) -> Collection[int]:
        if lingering := self._lingering_trick:
            return [lingering.winner.seat]
        if self.view.war:
            return self.view.war.seats
        return [play.seat for play in contenders(self.view.plays)]

    def _classes(self, seat: int, is_leading: bool) -> str:
        view = self.view
        classes = [f"at-{seat}"]
        if seat == view.seat:
            classes.append("me")
        if seat in view.awaited:
            classes.append("awaited")
        if is_leading or (view.teams and view.teams[seat] == view.winner):
            classes.append("leading")
        if not is_leading and (view.war or self._lingering_trick):
            classes.append("out")
        return " ".join(classes)

    def _state_in_words(self, seat: int) -> str:
        states = []
        if self.view.war and seat in self.view.war.seats:
            states.append(_("in the war"))
        if seat in self.view.awaited:
            states.append(_("awaited"))
        return ", ".join(states)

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
