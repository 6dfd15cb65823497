"""Importing a record as a finished game, whose seats have names but no owners."""

import hashlib
import json
from collections import Counter
from datetime import UTC, datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.common.errors import BadInput, Refused
from accounts.common.text import one_line
from accounts.models import NAME_LENGTH
from games.models import (
    TITLE_LENGTH,
    Announcement,
    AnnouncementKind,
    Game,
    Hand,
    Link,
    Move,
    Pace,
    Seat,
    Terms,
)
from games.rules.cards import write_cards
from games.rules.engine import replay
from games.rules.jsonfile import read_json
from games.rules.record import Record, read_record, write_value
from games.rules.referee import play_out
from games.rules.snapshot import write_events, write_state
from games.rules.state import GameState
from games.services.changes import changing
from games.services.lobby import seating

from . import results

MOST_HANDOVERS = 1000


def import_record(data: bytes) -> Game:
    """Store a record's bytes as a finished game, or refuse them with the cause."""
    try:
        document = read_json(data)
        record = read_record(document)
        winner = play_out(record).winner
    except ValueError as error:
        raise BadInput(f"The referee refuses this record: {error}.") from None
    if not winner:
        raise BadInput("The game in this record is not finished.")
    try:
        return _store(record, document)
    except IntegrityError:
        # The same game was being imported at the same moment, and is found this time.
        return _store(record, document)


@transaction.atomic
def _store(record: Record, document: dict[str, Any]) -> Game:
    digest = _digest_of(record)
    table = record.deal.table
    now = timezone.now()
    if earlier := Game.objects.filter(import_digest=digest).first():
        raise Refused(f"This record has been imported already, as “{earlier}”.")
    game = Game.objects.create(
        title=_text(document.get("title"), TITLE_LENGTH) or "Imported game",
        kind=Game.Kind.IMPORTED,
        status=Game.Status.FINISHED,
        seed=record.chance.seed if record.chance else "",
        import_digest=digest,
        started_at=_time(document.get("started"), now),
        ended_at=_time(document.get("finished"), now),
        **Terms(table, pace=Pace.NO_LIMIT).columns,
    )
    with changing(game) as game:
        game.links.create(purpose=Link.Purpose.RESULT)
        seats = _store_seats(game, record, document.get("names"))
        seating.store_deal(game, seats, record.deal)
        state = _store_moves(game, seats, record, document["moves"])
        _store_handovers(game, seats, document.get("handovers"))
        results.record(game, seats, state)
    return game


def _digest_of(record: Record) -> str:
    """Return a hash of the deal and the moves, which identifies a game however it was saved.

    The rolls of one throw can come in any order, so the moves are sorted by seat first.
    """
    deal = record.deal
    by_seat = sorted(record.moves, key=lambda move: move.seat)
    moves = [(seat, action, write_value(value)) for seat, action, value in by_seat]
    game = [deal.dealer, deal.teams, list(map(write_cards, deal.hands)), moves]
    return hashlib.sha256(json.dumps(game).encode()).hexdigest()


def _store_seats(game: Game, record: Record, names: Any) -> list[Seat]:
    by_number = dict(enumerate(names)) if isinstance(names, list) else {}
    return Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            name=_text(by_number.get(number), NAME_LENGTH + 4) or f"Seat {number}",
            contribution=record.chance.contributions[number] if record.chance else "",
        )
        for number in range(game.size)
    )


def _store_moves(game: Game, seats: list[Seat], record: Record, entries: list[Any]) -> GameState:
    steps = replay(record.deal, record.moves)
    state, _events = next(steps)
    turns: Counter[int] = Counter()
    moves = []
    for index, ((seat, action, value), entry) in enumerate(zip(record.moves, entries, strict=True)):
        trick = len(state.tricks)
        state, events = next(steps)
        moves.append(
            Move(
                game=game,
                index=index,
                seat=seat,
                turn=turns[seat],
                trick=trick,
                action=action,
                value=write_value(value),
                events=write_events(events),
                by=entry["by"] if entry.get("by") in ("bot", "stand_in") else Move.By.PLAYER,
                made_at=_time(entry.get("at"), game.created_at),
            )
        )
        turns[seat] += 1
    Move.objects.bulk_create(moves, batch_size=500)
    for place in seats:
        Hand.objects.filter(seat=place).update(cards="", turn=turns[place.number])
    game.snapshot = write_state(state)
    game.move_count = len(moves)
    game.winner = state.winner or ""
    return state


def _store_handovers(game: Game, seats: list[Seat], entries: Any) -> None:
    """Store when seats changed hands, so that earlier moves keep the names of those who made them.

    These entries are optional, so a bad one is skipped.
    """
    listed = entries[:MOST_HANDOVERS] if isinstance(entries, list) else []
    handovers = filter(None, (_read_handover(game, entry) for entry in listed))
    in_order = sorted(handovers, key=lambda told: told.after_moves)
    for told in Announcement.objects.bulk_create(in_order):
        seats[told.seat or 0].since_move = told.after_moves
    Seat.objects.bulk_update(seats, ["since_move"])


def _read_handover(game: Game, entry: Any) -> Announcement | None:
    match entry:
        case {"seat": int(seat), "after_moves": int(moves), "from": name, "to": successor}:
            if not (0 <= seat < game.size and 0 <= moves <= game.move_count):
                return None
            is_bot = successor == "bot"
            return Announcement(
                game=game,
                after_moves=moves,
                kind=AnnouncementKind.BOT_SEATED if is_bot else AnnouncementKind.PERSON_SEATED,
                seat=seat,
                former_name=_text(name, NAME_LENGTH + 4),
            )
    return None


def _text(value: Any, length: int) -> str:
    if not isinstance(value, str):
        return ""
    return one_line(value[:1000].encode(errors="replace").decode())[:length]


def _time(value: Any, fallback: datetime) -> datetime:
    """Parse a time. Times are optional in a record, so a bad one gives the fallback."""
    try:
        moment = datetime.fromisoformat(value.strip())
    except (AttributeError, ValueError):
        return fallback
    return moment.replace(tzinfo=moment.tzinfo or UTC) if 1900 < moment.year < 3000 else fallback
