"""Suits, ranks and cards, and how they are written."""

from collections.abc import Iterable
from typing import NamedTuple

SUITS = "SHDC"
JACK = 11
QUEEN = 12
KING = 13
RANKS = range(2, KING + 1)
_LETTERS = {JACK: "J", QUEEN: "Q", KING: "K"}


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def corner(self) -> str:
        """The rank as it is printed in the card's corner."""
        return _LETTERS.get(self.rank) or str(self.rank)

    def __str__(self) -> str:
        return self.corner + self.suit


CARDS = {str(card): card for card in (Card(rank, suit) for suit in SUITS for rank in RANKS)}


def parse_card(text: str) -> Card:
    """Read a card such as `10H`, in any letter case and with stray spaces."""
    try:
        return CARDS["".join(text.split()).upper()]
    except KeyError:
        raise ValueError(f"{text[:20]!r} is not a card") from None


def read_cards(text: str) -> tuple[Card, ...]:
    """Read cards as `write_cards` wrote them."""
    return tuple(CARDS[name] for name in text.split())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def by_suit(card: Card) -> tuple[int, int]:
    """The key that sorts a hand by suit, and then by rank."""
    return SUITS.index(card.suit), card.rank
