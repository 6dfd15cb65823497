"""The pages with a player's suspects and notes."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.common.edits import Values
from accounts.common.errors import BadInput
from games.deduction.tells import tells_in
from games.models import Notebook
from games.presenters.visit import Visit
from games.selectors.notebook import marks_of, notebook_of, strangers_to

from .evidence import EvidenceLine, evidence_against


@dataclass(frozen=True)
class Suspect:
    number: int
    name: str
    evidence: list[EvidenceLine]
    guess: str
    team: str  # once it is unmasked


@dataclass(frozen=True)
class NotebookPage:
    suspects: list[Suspect]
    rival_suits: list[str]
    can_guess: bool
    text: str
    stored: Values
    shows_guesses: bool
    longest_text: int = Notebook.LENGTH


@dataclass(frozen=True)
class SuspectPage:
    suspect: Suspect
    rival_suits: list[str]
    can_guess: bool
    shows_guesses: bool


def notebook_page(
    visit: Visit, typed_text: str | None, typed_guesses: Mapping[int, str]
) -> NotebookPage:
    """Build the notebook's page. Input from a refused form is shown in place of what is stored."""
    view = visit.view
    notebook = notebook_of(visit.own_seat)
    guesses = {int(number): suit for number, suit in notebook.guesses.items()} | dict(typed_guesses)
    tells = tells_in(view)
    return NotebookPage(
        suspects=[
            Suspect(
                number=seat,
                name=visit.names[seat],
                evidence=evidence_against(seat, tells, view.suit),
                guess=guesses.get(seat, ""),
                team=view.teams[seat] if view.teams else "",
            )
            for seat in sorted(strangers_to(view))
        ],
        rival_suits=_rival_suits(visit),
        can_guess=_can_guess(visit),
        text=notebook.text if typed_text is None else typed_text,
        stored=notebook_values(visit),
        shows_guesses=visit.game.shows_guesses,
    )


def suspect_page(visit: Visit, seat: int) -> SuspectPage:
    """Build the page about one suspect.

    It never names their team, since the reader's show may not have reached the unmasking yet.
    """
    view = visit.view
    if seat not in strangers_to(view):
        raise BadInput(_("There is nothing to guess about that seat."))
    suspect = Suspect(
        number=seat,
        name=visit.names[seat],
        evidence=evidence_against(seat, tells_in(view), view.suit),
        guess=marks_of(visit.own_seat).get(seat, ""),
        team="",
    )
    return SuspectPage(suspect, _rival_suits(visit), _can_guess(visit), visit.game.shows_guesses)


def notebook_values(visit: Visit) -> Values:
    """The notebook as its form would post it."""
    notebook = notebook_of(visit.own_seat)
    guesses = {f"guess-{n}": [notebook.guesses.get(str(n), "")] for n in range(visit.game.size)}
    return {"text": [notebook.text], **guesses}


def _rival_suits(visit: Visit) -> list[str]:
    return [suit for suit in visit.view.table.suits if suit != visit.view.suit]


def _can_guess(visit: Visit) -> bool:
    return visit.game.is_running and not visit.view.teams
