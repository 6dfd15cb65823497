"""Who sits at a table, which cards are in play, and the house rules."""

from collections import Counter
from dataclasses import dataclass, fields
from math import ceil

from .cards import KING, RANKS, SUITS, Card
from .house_rules import HouseRule, gettext_noop, house_rule

MIN_SEATS = 2
MAX_SEATS = 32
MAX_DECKS = 8


@dataclass(frozen=True, slots=True)
class Table:
    """Every setting that the rules depend on. A game stores them all, and so does its record."""

    suits: str = SUITS
    team_size: int = 2
    decks: int = 2
    spare_kings: bool = house_rule(
        usual=True,
        other=False,
        checkbox="no_spare_kings",
        label=gettext_noop("Spare kings are left out"),
        hint=gettext_noop("Matters only where kings serve as team cards, as with 9 or 12 players."),
        matters=lambda table: table.has_spare_kings,
    )
    lead: str = house_rule(
        usual="winner",
        other="rotate",
        checkbox="rotate",
        label=gettext_noop("The lead goes round the table"),
        explanation=gettext_noop("Each trick is led by the next seat clockwise, whoever won."),
    )
    all_fours: str = house_rule(
        usual="stay",
        other="pass",
        checkbox="fours_pass",
        label=gettext_noop("A throw of only fours passes the war on"),
        explanation=gettext_noop("Usually they all stay and throw again."),
    )
    war_ends: str = house_rule(
        usual="after_throw",
        other="at_once",
        checkbox="at_once",
        label=gettext_noop("A war ends as soon as one is left"),
        explanation=gettext_noop(
            "Usually the throw is played out, so a last three still leaves, "
            "and a last five must still add someone."
        ),
    )

    def __post_init__(self) -> None:
        if len(self.suits) < 2 or not Counter(self.suits) <= Counter(SUITS):
            raise ValueError("suits must be 2 to 4 different letters of SHDC")
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats")
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"a table has 1 to {MAX_DECKS} decks")
        if self.decks < self.fewest_decks:
            raise ValueError("team_size is more than twice the decks: too few team cards")
        for name, rule in HOUSE_RULE_FIELDS.items():
            if getattr(self, name) not in (rule.usual, rule.other):
                raise ValueError(f"{name} must be {rule.usual} or {rule.other}")

    @property
    def house_rules(self) -> list[HouseRule]:
        """The rules by which this table differs from the usual."""
        return [
            rule
            for name, rule in HOUSE_RULE_FIELDS.items()
            if getattr(self, name) == rule.other and (not rule.matters or rule.matters(self))
        ]

    @property
    def fewest_decks(self) -> int:
        """How many decks these teams need. Each deck gives a team two team cards."""
        return (self.team_size + 1) // 2

    @property
    def usual(self) -> "Table":
        """The table of these teams with the usual decks and no house rules."""
        return Table(self.suits, self.team_size, _usual_decks(self.seats, self.team_size))

    @property
    def seats(self) -> int:
        return len(self.suits) * self.team_size

    @property
    def has_spare_kings(self) -> bool:
        """Whether some kings are team cards and some are left over, so the table has a choice."""
        return self.decks < self.team_size < 2 * self.decks

    @property
    def kings_per_suit(self) -> int:
        if self.team_size <= self.decks:
            return self.decks
        return 2 * self.decks - self.team_size if self.spare_kings else 0

    @property
    def tricks(self) -> int:
        cards = len(self.suits) * ((len(RANKS) - 1) * self.decks + self.kings_per_suit)
        return ceil(cards / self.seats)

    def pack(self) -> list[Card]:
        """The cards that are dealt, by suit and then by rank."""
        return [
            Card(rank, suit)
            for suit in self.suits
            for rank in RANKS
            for _ in range(self.kings_per_suit if rank == KING else self.decks)
        ]

    def team_cards(self) -> list[str]:
        return [suit for suit in self.suits for _ in range(self.team_size)]

    def clockwise(self, first: int) -> tuple[int, ...]:
        seats = self.seats
        return tuple((first + step) % seats for step in range(seats))


def _declared_house_rules() -> dict[str, HouseRule]:
    """Those for every table come first, as the pages list them."""
    declared = [
        (field.name, field.metadata["house_rule"]) for field in fields(Table) if field.metadata
    ]
    return dict(sorted(declared, key=lambda entry: entry[1].matters is not None))


HOUSE_RULE_FIELDS = _declared_house_rules()
# Those that change how a game is played, and not only what is dealt.
RULES_OF_PLAY = {name: rule for name, rule in HOUSE_RULE_FIELDS.items() if name != "spare_kings"}


def tables_for(players: int) -> list[Table]:
    """Every way to split the players into teams, the usual one first."""
    if not MIN_SEATS <= players <= MAX_SEATS:
        return []
    return [
        Table(SUITS[:teams], players // teams, _usual_decks(players, players // teams))
        for teams in (4, 3, 2)
        if players % teams == 0
    ]


def nearest_tables(players: int) -> list[Table]:
    """The tables that fit, or else those of the next two sizes up, where bots make up the rest."""
    if fitting := tables_for(players):
        return fitting
    sizes = [size for size in range(players, MAX_SEATS + 1) if tables_for(size)]
    return [table for size in sizes[:2] for table in tables_for(size)]


def _usual_decks(players: int, team_size: int) -> int:
    # Nine and twelve traditionally play with two decks, and kings as the third team card.
    if players in (9, 12) and team_size == 3:
        return 2
    return min(team_size, MAX_DECKS)
