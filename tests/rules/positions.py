"""Positions written compactly, every kind of table, and random games."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random

from games.rules.cards import CARDS, read_cards
from games.rules.chance import Chance
from games.rules.engine import apply, is_king_war, replay, waiting
from games.rules.events import Event, EventKind
from games.rules.moves import Action, SeatMove
from games.rules.record import Record
from games.rules.state import GameState
from games.rules.table import HOUSE_RULE_FIELDS, Table, tables_for
from games.rules.trick import Play, Trick

FOUR_SEATS = Table("SHDC", 1, 1)

SIZES = {
    "2": Table("SH", 1, 1),
    "3 without spades": Table("CHD", 1, 1),
    "4": FOUR_SEATS,
    "4 without kings": Table("SH", 2, 1),
    "4 with long hands": Table("SHDC", 1, 3),
    "6": Table("SHD", 2, 2),
    "8": Table(),
    "9": Table("SHD", 3, 2),
    "9 without spare kings": Table("SHD", 3, 2, spare_kings=False),
    "12": Table("SHDC", 3, 2),
    "12 without spare kings": Table("SHDC", 3, 2, spare_kings=False),
    "20 in two teams": Table("SH", 10, 8),
    "32": Table("SHDC", 8, 8),
    "32 with short hands": Table("SHDC", 8, 4),
}
# Every mix of the house rules that matter at all tables, but for the usual one.
_CHOICES = {
    name: (rule.usual, rule.other) for name, rule in HOUSE_RULE_FIELDS.items() if not rule.matters
}
HOUSES = {
    " ".join(map(str, values)): Table("SHD", 3, 2, **dict(zip(_CHOICES, values, strict=True)))
    for values in list(product(*_CHOICES.values()))[1:]
}
TABLES = SIZES | HOUSES


@dataclass(frozen=True)
class Position:
    """A state to make moves on, with what the table saw of the latest."""

    state: GameState
    events: tuple[Event, ...] = ()

    def move(self, seat, action, value) -> "Position":
        state, events = apply(self.state, SeatMove(seat, Action(action), value))
        return Position(state, tuple(events))

    def play(self, cards: str) -> "Position":
        """The cards, each by the seat whose turn it is."""
        for card in read_cards(cards):
            self = self.move(waiting(self.state)[0].seat, "play", card)
        return self

    def throw(self, rolls: str) -> "Position":
        """A roll for each awaited seat, by seat number. `662` is two sixes and a two."""
        for decision, roll in zip(waiting(self.state), rolls.split(), strict=True):
            self = self.move(decision.seat, "roll", tuple(map(int, roll)))
        return self

    def choose(self, *targets: int) -> "Position":
        """Crown, remove or add each target, by whoever is asked."""
        for target in targets:
            (decision,) = waiting(self.state)
            self = self.move(decision.seat, decision.action, target)
        return self

    @property
    def now(self) -> str:
        """Such as `0 1 roll`, `2 remove 0 1 2`, `trick to 1` or `game to S`."""
        if self.state.winner:
            return f"game to {self.state.winner}"
        if self.events and self.events[-1].kind is EventKind.TRICK_WON:
            return f"trick to {self.events[-1].seat}"
        decisions = waiting(self.state)
        _, action, options = decisions[0]
        return " ".join(map(str, [*(decision.seat for decision in decisions), action, *options]))


def holding(hands: str, *, teams="", won="", first=0, **house) -> Position:
    """`hands` are split by `|`, `won` has a suit for each point so far, and `first` leads."""
    held = tuple(read_cards(hand) for hand in hands.split("|"))
    teams = teams or "".join(tables_for(len(held))[0].team_cards())
    suits = "".join(dict.fromkeys(teams))
    team_size = len(held) // len(suits)
    table = Table(suits, team_size, decks=team_size, **house)
    points = [Play(0, CARDS["2" + suit]) for suit in won]
    tricks = tuple(Trick((point,), point) for point in points)
    dealer = (first - 1) % len(held)
    return Position(GameState(table, dealer, tuple(teams), held, first, tricks=tricks))


def trick(cards: str, *, first=0, **rest) -> Position:
    """Seat n has just played the nth card, and every seat has one more."""
    names = cards.split()
    start = holding("|".join(f"{name} 2S" for name in names), first=first, **rest)
    return start.play(" ".join(names[first:] + names[:first]))


def final_war(teams: str, leading: str, *, first=0, **house) -> Position:
    """The last trick has just left the `leading` suits level."""
    cards = [f"{rank}{leading[0]}" for rank in range(2, 2 + len(teams))]
    start = holding("|".join(cards), teams=teams, won=leading[1:], first=first, **house)
    return start.play(" ".join(cards[first:] + cards[:first]))


def chance_for(table: Table, seed: int) -> Chance:
    return Chance(f"{seed:064x}", tuple(f"{seat:02x}" * (seat % 3) for seat in range(table.seats)))


@cache
def random_game(table: Table, seed: int) -> Record:
    """A finished game with a proof, in which the rolls of a throw come in any order."""
    random = Random(seed)
    chance = chance_for(table, seed)
    deal = chance.deal(table)
    state = GameState.dealt(deal)
    moves = []
    turns = [0] * table.seats
    while not state.winner:
        assert len(moves) < 10_000, "the game does not end"
        seat, action, options = random.choice(waiting(state))
        if action is Action.ROLL:
            value = chance.roll(seat, turns[seat], six_stands=is_king_war(state))
        else:
            value = random.choice(options)
        moves.append(SeatMove(seat, action, value))
        turns[seat] += 1
        state, _ = apply(state, moves[-1])
    return Record(deal, tuple(moves), chance)


def states_of(record: Record) -> Iterator[GameState]:
    return (state for state, _ in replay(record.deal, record.moves))


def with_secrets_shuffled(state: GameState, seat: int | None, random: Random) -> GameState:
    """Another game that looks the same from this seat: other hands, and other rival teams."""
    others = [other for other in range(state.table.seats) if other != seat]
    pile = [card for other in others for card in state.hands[other]]
    random.shuffle(pile)
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(pile.pop() for _ in hands[other])
    teams = list(state.teams)
    if not state.all_tricks_played:
        rivals = [other for other in others if seat is None or teams[other] != teams[seat]]
        for rival, source in zip(rivals, random.sample(rivals, len(rivals)), strict=True):
            teams[rival] = state.teams[source]
    return replace(state, hands=tuple(hands), teams=tuple(teams))
