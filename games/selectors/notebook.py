"""A seat's private notes, and the public evidence that it guesses from."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.models import Game, Notebook, Seat
from games.rules.moves import Action
from games.rules.view import SeatView
from games.story.guesses import Verdict, has_secret_teams, verdict_on


class Evidence(NamedTuple):
    """What a seat has shown in public, counted by the suit of the card concerned."""

    played: Counter[str]
    crowned: Counter[str]
    removed: Counter[str]
    added: Counter[str]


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


def shown_verdict(game: Game, teams: Sequence[str]) -> Verdict:
    """How everybody's guesses came out. It is empty for a game that keeps them private."""
    if not game.shows_guesses:
        return Verdict()
    columns = ("number", "since_move", "notebook__guesses", "result__guesses")
    seats = list(Seat.objects.filter(game=game.pk).values_list(*columns))
    verdict = verdict_on({seat: _by_number(named or {}) for seat, _, named, _ in seats}, teams)
    # A deleted account takes its guesses with it, and may have seen through anybody.
    if any(made and not named for _seat, _since, named, made in seats):
        return verdict._replace(fooled_everybody=())
    # Where a seat changed hands, it may have been somebody else who did the fooling.
    fooled = (
        seat for seat, since, *_guesses in seats if seat in verdict.fooled_everybody and not since
    )
    return verdict._replace(fooled_everybody=tuple(fooled))


def evidence(view: SeatView) -> list[Evidence]:
    """What each seat has shown so far, by seat number."""
    shown = [Evidence(Counter(), Counter(), Counter(), Counter()) for _seat in view.hand_sizes]
    tricks = [(trick.plays, trick.choices) for trick in view.tricks]
    for plays, choices in [*tricks, (view.plays, view.choices if view.plays else ())]:
        suits = {seat: card.suit for seat, card in plays}
        for seat, suit in suits.items():
            shown[seat].played[suit] += 1
        for seat, action, target in choices:
            assert isinstance(target, int)
            _played, crowned, removed, added = shown[seat]
            tally = {Action.CROWN: crowned, Action.REMOVE: removed, Action.ADD: added}[action]
            tally[suits[target]] += 1
    return shown


def _by_number(guesses: dict[str, str]) -> dict[int, str]:
    return {int(number): suit for number, suit in guesses.items()}
