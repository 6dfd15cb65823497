"""A seat's view as it was laid out before frames, with its seats in play order."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.presenters.choices import Choices, PlayableCard, Target
from games.presenters.frame import LARGEST_RING
from games.rules.cards import KING, Card
from games.rules.moves import Action
from games.rules.trick import Trick, contenders
from games.rules.view import SeatView
from games.selectors.log import LoggedEvent

from .scene import scene_of


class Tile(NamedTuple):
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
    def tiles(self) -> list[Tile]:
        """The seats in play order, or by team once they are unmasked."""
        view = self.view
        lingering = self._lingering_trick
        cards = dict(lingering.plays if lingering else view.plays)
        dice = dict(view.war.throw) if view.war else {}
        leading = self._leading_seats()
        return [
            Tile(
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

    @property
    def waiting_for(self) -> str:
        awaited = self.view.awaited
        names = (self.names[seat] for seat in awaited)
        return words.waiting_for(next(iter(awaited.values())), names) if awaited else ""

    @property
    def playable(self) -> list[PlayableCard]:
        return Choices(self.view, tuple(self.names)).playable

    @property
    def targets(self) -> list[Target]:
        return Choices(self.view, tuple(self.names)).targets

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
