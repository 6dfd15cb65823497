"""A seat's private notes and guesses, and how everybody's guesses came out."""

from collections.abc import Sequence

from games.deduction.guesses import Verdict, has_secret_teams, verdict_on
from games.models import Game, Notebook, Seat
from games.rules.view import SeatView


def notebook_of(seat: Seat) -> Notebook:
    return Notebook.objects.filter(seat=seat).first() or Notebook(seat=seat)


def marks_of(seat: Seat) -> dict[int, str]:
    """The suit that a seat suspects each other seat of. It needs no query after `seats_of`."""
    notebook = getattr(seat, "notebook", None)
    return _by_number(notebook.guesses) if notebook else {}


def strangers_to(view: SeatView) -> set[int]:
    """The seats whose team this one has to guess."""
    if view.seat is None or not has_secret_teams(len(view.table.suits)):
        return set()
    return set(range(view.table.seats)) - {view.seat, *view.partners}


def shown_verdict(game: Game, teams: Sequence[str], *, with_bots: bool = True) -> Verdict:
    """How everybody's guesses came out. It is empty for a game that keeps them private."""
    if not game.shows_guesses:
        return Verdict()
    columns = ("number", "bot", "since_move", "notebook__guesses", "result__guesses")
    seats = list(Seat.objects.filter(game=game.pk).values_list(*columns, named=True))
    bots = {seat.number for seat in seats if seat.bot}
    guesses = {
        seat.number: _by_number(seat.notebook__guesses or {})
        for seat in seats
        if with_bots or not seat.bot
    }
    verdict = verdict_on(guesses, teams, bots)
    # A deleted account takes its guesses with it, and may have seen through anybody.
    if any(seat.result__guesses and not seat.notebook__guesses for seat in seats):
        return verdict._replace(fooled_everybody=(), is_whole=False)
    # Where a seat changed hands, it may have been somebody else who did the fooling.
    changed_hands = {seat.number for seat in seats if seat.since_move}
    fooled = (seat for seat in verdict.fooled_everybody if seat not in changed_hands)
    return verdict._replace(fooled_everybody=tuple(fooled))


def _by_number(guesses: dict[str, str]) -> dict[int, str]:
    return {int(number): suit for number, suit in guesses.items()}
