"""The game record, format 1: see docs/record.md."""

import re
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from .cards import Card, parse_card
from .chance import METHOD, Chance, commitment_to
from .deal import Deal
from .moves import Action, Faces, SeatMove
from .table import HOUSE_RULE_FIELDS, Table

FORMAT = 1
MAX_MOVES = 50_000

_Value = TypeVar("_Value")
_TYPE_NAMES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


@dataclass(frozen=True, slots=True)
class Record:
    deal: Deal
    moves: tuple[SeatMove, ...]
    chance: Chance | None = None


def read_record(document: Any) -> Record:
    """Read a parsed record, or raise `ValueError` with the cause. The engine judges its moves."""
    _expect(document, dict, "the record")
    if (version := _get(document, "format", int)) != FORMAT:
        raise ValueError(f"the record is in format {version}, and only {FORMAT} can be read")
    deal = Deal(
        table=_read_table(_get(document, "table", dict)),
        dealer=_get(document, "dealer", int),
        teams=tuple(_suits(_expect(team, str, "a team")) for team in _get(document, "teams", list)),
        hands=tuple(_read_hand(*entry) for entry in enumerate(_get(document, "hands", list))),
    )
    entries = _get(document, "moves", list)
    if len(entries) > MAX_MOVES:
        raise ValueError(f"the record has more than {MAX_MOVES} moves")
    moves = tuple(_read_move(*entry) for entry in enumerate(entries))
    if document.get("proof") is None:
        return Record(deal, moves)
    chance = _read_proof(_get(document, "proof", dict), deal.table)
    chance.check(deal, moves)
    return Record(deal, moves, chance)


def write_record(record: Record) -> dict[str, Any]:
    deal = record.deal
    document = {
        "format": FORMAT,
        "table": asdict(deal.table),
        "dealer": deal.dealer,
        "teams": list(deal.teams),
        "hands": [[str(card) for card in hand] for hand in deal.hands],
        "moves": [
            {"seat": seat, str(act): write_value(value)} for seat, act, value in record.moves
        ],
    }
    if record.chance:
        document["proof"] = {
            "method": METHOD,
            "commitment": commitment_to(record.chance.seed),
            "seed": record.chance.seed,
            "contributions": list(record.chance.contributions),
        }
    return document


def read_value(action: Action, value: Any) -> Card | Faces | int:
    if action is Action.PLAY:
        return parse_card(_expect(value, str, "a card"))
    if action is Action.ROLL:
        return tuple(_expect(face, int, "a face") for face in _expect(value, list, "a roll"))
    return _expect(value, int, f"the seat to {action}")


def write_value(value: Card | Faces | int) -> str | list[int] | int:
    if isinstance(value, Card):
        return str(value)
    return value if isinstance(value, int) else list(value)


def _read_table(table: dict[str, Any]) -> Table:
    house_rules: dict[str, Any] = {}
    for name, rule in HOUSE_RULE_FIELDS.items():
        if name in table:
            value = _get(table, name, type(rule.usual))
            house_rules[name] = value.strip().lower() if isinstance(value, str) else value
    return Table(
        suits=_suits(_get(table, "suits", str)),
        team_size=_get(table, "team_size", int),
        decks=_get(table, "decks", int),
        **house_rules,
    )


def _read_hand(seat: int, hand: Any) -> tuple[Card, ...]:
    try:
        return tuple(parse_card(_expect(card, str, "a card")) for card in _expect(hand, list, "it"))
    except ValueError as error:
        raise ValueError(f"the hand of seat {seat}: {error}") from None


def _read_move(index: int, entry: Any) -> SeatMove:
    try:
        actions = [action for action in Action if action in _expect(entry, dict, "it")]
        if len(actions) != 1:
            raise ValueError(f"it needs exactly one of {', '.join(Action)}")
        return SeatMove(
            _get(entry, "seat", int), actions[0], read_value(actions[0], entry[actions[0]])
        )
    except ValueError as error:
        raise ValueError(f"move {index}: {error}") from None


def _read_proof(proof: dict[str, Any], table: Table) -> Chance:
    if _get(proof, "method", str).strip().lower() != METHOD:
        raise ValueError(f"the proof's method is not {METHOD}")
    seed = _hex(proof.get("seed"), "seed")
    if commitment_to(seed) != _hex(proof.get("commitment"), "commitment"):
        raise ValueError("the proof's seed does not match its commitment")
    added = tuple(_hex(entry, "contribution") for entry in _get(proof, "contributions", list))
    if len(added) != table.seats:
        raise ValueError("the proof needs one contribution for each seat")
    return Chance(seed, added)


def _hex(value: Any, name: str) -> str:
    digits = _expect(value, str, f"the proof's {name}").strip().lower()
    if not re.fullmatch("[0-9a-f]{0,64}", digits):
        raise ValueError(f"the proof's {name} must be at most 64 hexadecimal digits")
    return digits


def _suits(text: str) -> str:
    return "".join(text.split()).upper()


def _get(parent: dict[str, Any], key: str, kind: type[_Value]) -> _Value:
    if key not in parent:
        raise ValueError(f"{key} is missing")
    return _expect(parent[key], kind, key)


def _expect(value: Any, kind: type[_Value], name: str) -> _Value:
    # Not isinstance: to Python, true is a whole number.
    if type(value) is not kind:
        raise ValueError(f"{name} must be {_TYPE_NAMES[kind]}")
    return value
