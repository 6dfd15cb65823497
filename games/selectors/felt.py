"""What lay on the felt after each event, worked out from a seat's view and the public log.

A `Felt` holds only what everybody could see at its own moment, so it can be shown at any later one.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from games.rules.cards import Card, by_suit
from games.rules.events import Event, EventKind
from games.rules.moves import Action, Faces
from games.rules.trick import scores_after
from games.rules.view import SeatView

from .log import LoggedEvent

_ACTION_BEHIND = {
    EventKind.PLAYED: Action.PLAY,
    EventKind.ROLLED: Action.ROLL,
    EventKind.REMOVED: Action.REMOVE,
    EventKind.ADDED: Action.ADD,
    EventKind.CROWNED: Action.CROWN,
}
_RULINGS = {
    EventKind.FOURS_STAYED,
    EventKind.ALL_EQUAL,
    EventKind.ONES_STAYED,
    EventKind.LONE_ONE,
    EventKind.HIGHEST_KING,
}


class Felt(NamedTuple):
    """The public table at one moment. A finished trick stays on it until the next card."""

    moves: int
    trick: int
    order: tuple[int, ...]  # of play, in this trick
    scores: Mapping[str, int]
    event: Event | None = None  # none at the deal and at the unmasking
    cards: Mapping[int, Card] = {}
    war: Event | None = None  # the event that began it
    fighters: tuple[int, ...] = ()  # in this throw, with those that it has put out
    dice: Mapping[int, Faces] = {}  # one that is yet to be rolled has no faces
    out: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()  # in this throw, so they have no die that counts
    ruling: Event | None = None  # what settled this throw at once, if anything did
    crowned: tuple[int, ...] = ()
    is_taken: bool = False
    teams: tuple[str, ...] = ()
    winner: str = ""
    awaited: Mapping[int, Action] = {}  # nobody, until a move has been played out

    @property
    def yet_to_roll(self) -> list[int]:
        return [seat for seat, faces in self.dice.items() if not faces]


def dealt_felt(view: SeatView) -> Felt:
    """The table before the first move."""
    felt = _before_trick(view, trick=0, moves=0)
    return felt._replace(awaited={felt.order[0]: Action.PLAY})


def felts(view: SeatView, events: Sequence[LoggedEvent]) -> Iterator[Felt]:
    """Yield the felt after each event. They must run from a trick's first card to the view."""
    if not events:
        return
    felt = _before_trick(view, events[0].trick, events[0].move)
    for logged, following in zip_longest(events, events[1:]):
        if felt.is_taken and logged.event.kind is EventKind.PLAYED:
            felt = _before_trick(view, logged.trick, logged.move)
        felt = _after(felt._replace(moves=logged.move + 1, event=logged.event), logged.event, view)
        yield felt._replace(awaited=_awaited(view, felt, following))
        if logged.event.kind is EventKind.TRICK_WON and felt.trick + 1 == view.table.tricks:
            felt = Felt(felt.moves, felt.trick, (), felt.scores, teams=view.teams or ())
            yield felt


def hand_at(view: SeatView, felt: Felt, seat: int) -> tuple[Card, ...]:
    """Return the cards that a seat held at this felt, as far as the view knows.

    For another seat, those are only the cards that it has played since.
    """
    tricks = [trick.plays for trick in view.tricks] + [view.plays]
    has_played = seat in felt.cards or bool(felt.teams)
    later = tricks[felt.trick + 1 :] if has_played else tricks[felt.trick :]
    played_since = [play.card for plays in later for play in plays if play.seat == seat]
    still_held = view.hand if seat == view.seat else ()
    return tuple(sorted([*played_since, *still_held], key=by_suit))


def _before_trick(view: SeatView, trick: int, moves: int) -> Felt:
    if trick < len(view.tricks):
        order = tuple(play.seat for play in view.tricks[trick].plays)
    else:
        order = (*(play.seat for play in view.plays), *view.yet_to_play)
    return Felt(moves, trick, order, scores_after(view.tricks[:trick], view.table.suits))


def _after(felt: Felt, event: Event, view: SeatView) -> Felt:
    unrolled: dict[int, Faces] = dict.fromkeys(event.seats, ())
    if event.kind in _RULINGS:
        felt = felt._replace(ruling=event)
    match event:
        case Event(EventKind.PLAYED, int(seat), card=Card() as card):
            return felt._replace(cards={**felt.cards, seat: card})
        case Event(EventKind.WAR_BEGAN | EventKind.FINAL_WAR_BEGAN):
            return _new_throw(felt._replace(war=event), unrolled)
        case Event(EventKind.NEW_THROW):
            return _new_throw(felt, unrolled)
        case Event(EventKind.KINGS_TIED):
            return felt._replace(dice=unrolled)
        case Event(EventKind.ROLLED, int(seat)):
            return felt._replace(dice={**felt.dice, seat: event.faces})
        case Event(EventKind.FOURS_STAYED | EventKind.ONES_STAYED):
            return felt._replace(out=frozenset(felt.fighters).difference(event.seats))
        case Event(EventKind.REMOVED | EventKind.THREES_LEFT | EventKind.ALL_EQUAL):
            return felt._replace(out=felt.out.union(event.seats))
        case Event(EventKind.ADDED):
            fighters = tuple(dict.fromkeys(felt.fighters + event.seats))
            out, added = felt.out.difference(event.seats), felt.added.union(event.seats)
            return felt._replace(fighters=fighters, out=out, added=added)
        case Event(EventKind.CROWNED | EventKind.LAST_STANDING):
            return felt._replace(crowned=event.seats)
        case Event(EventKind.TRICK_WON, int(seat)):
            scores = scores_after(view.tricks[: felt.trick + 1], view.table.suits)
            return felt._replace(scores=scores, crowned=(seat,), is_taken=True)
        case Event(EventKind.GAME_WON, suit=str(suit)):
            return _new_throw(felt._replace(winner=suit, war=None), {})
    return felt


def _new_throw(felt: Felt, dice: Mapping[int, Faces]) -> Felt:
    nobody: frozenset[int] = frozenset()
    return felt._replace(fighters=tuple(dice), dice=dice, out=nobody, added=nobody, ruling=None)


def _awaited(view: SeatView, felt: Felt, following: LoggedEvent | None) -> Mapping[int, Action]:
    """Return whom the table was waiting for at this felt.

    This is read from the next move, but gives nothing away: it was public at the time.
    """
    if following is None:
        return view.awaited
    if following.move < felt.moves or following.event.seat is None:
        return {}
    action = _ACTION_BEHIND[following.event.kind]
    seats = felt.yet_to_roll if action is Action.ROLL else [following.event.seat]
    return dict.fromkeys(sorted(seats), action)
