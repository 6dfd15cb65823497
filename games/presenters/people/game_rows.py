"""What one game's row in a list says about it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.models import Game, Seat
from games.presenters.game import Points
from games.presenters.paths import game_path
from games.presenters.story.headline import headline_of
from games.selectors.listed import ListedGame

MOST_NAMES = 3


class GameRow(NamedTuple):
    title: str
    path: str
    summary: str  # what I am asked, how it stands, or how it went
    facts: str  # its number, and then its trick, its free seats or the day that it ended
    score: tuple[Points, ...] = ()
    outcome: str = ""  # for the reader, with their partners
    was_won: bool = False


def open_row(listed: ListedGame, mine: Seat) -> GameRow:
    """A lobby or a running game, by public facts alone, since lists are read over shoulders."""
    game, seats, _teams = listed
    summary = " · ".join(_how_it_stands(game, seats, mine))
    if not game.is_dealt:
        return _row(game, summary, words.room_at(game.size, len(seats), grows=game.grows))
    state = listed.state
    score = tuple(Points(suit, total, is_mine=False) for suit, total in state.scores.items())
    return _row(game, summary, _trick(game, len(state.tricks)))._replace(score=score)


def past_row(listed: ListedGame, number: int | None) -> GameRow:
    """A finished or cancelled game, for a reader who had the seat with this number, or none."""
    game, seats, teams = listed
    assert game.ended_at
    team = "" if number is None else teams[number]
    partners = [seat for seat in seats if teams[seat.number] == team and seat.number != number]
    state = listed.state
    scores = state.scores
    ranked = sorted(scores, key=lambda suit: (suit != game.winner, -scores[suit]))
    summary = headline_of(state, seats) if game.is_finished else game.status_name
    return _row(game, summary, words.day(game.ended_at))._replace(
        score=tuple(Points(suit, scores[suit], suit == team) for suit in ranked),
        outcome=_outcome(game, team, _few_names(partners)) if team else "",
        was_won=game.is_finished and team == game.winner,
    )


def _row(game: Game, summary: str, facts: str) -> GameRow:
    if game.number:
        facts = _("Game %(n)s") % {"n": game.number} + f" · {facts}"
    path = game_path("story" if game.is_finished else "table", game.code)
    return GameRow(game.title, path, summary, facts)


def _how_it_stands(game: Game, seats: Sequence[Seat], mine: Seat) -> Iterator[str]:
    if (prompt := getattr(mine, "prompt", None)) and prompt.is_for_person:
        yield str(words.HEADLINES[prompt.action])
        if prompt.deadline:
            yield _("until %(time)s") % {"time": words.local_time(prompt.deadline)}
        return
    yield _closing(game) or _waiting_for(game, seats) or game.status_name
    if mine.muted:
        yield _("muted")
    if mine.has_stand_in:
        yield _("on autopilot")


def _trick(game: Game, decided: int) -> str:
    if decided == game.table.tricks:
        return words.war_name(None)
    return _("Trick %(n)s/%(all)s") % {"n": decided + 1, "all": game.table.tricks}


def _closing(game: Game) -> str:
    if not game.closes_at:
        return ""
    return _("Closes %(time)s") % {"time": words.local_time(game.closes_at)}


def _waiting_for(game: Game, seats: Sequence[Seat]) -> str:
    if game.is_paused or game.is_waiting:
        return ""
    called = [seat for seat in seats if seat.is_called]
    awaited = called or [seat for seat in seats if hasattr(seat, "prompt")]
    return _("Waiting for %(names)s") % {"names": _few_names(awaited)} if awaited else ""


def _outcome(game: Game, team: str, partners: str) -> str:
    if not game.is_finished:
        return partners and _("With %(names)s") % {"names": partners}
    if team == game.winner:
        return _("You won with %(names)s") % {"names": partners} if partners else _("You won")
    return _("You lost with %(names)s") % {"names": partners} if partners else _("You lost")


def _few_names(seats: Sequence[Seat]) -> str:
    """People before bots, and at a large table only the first of them."""
    names = [str(seat) for seat in sorted(seats, key=lambda seat: bool(seat.bot))]
    return words.listed(names, MOST_NAMES)
