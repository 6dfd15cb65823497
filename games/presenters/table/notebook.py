"""The pages with a player's suspects and notes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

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


def notebook_page(
    visit: Visit, typed_text: str | None, typed_guesses: Mapping[int, str]
) -> NotebookPage:
    """Build the notebook's page. Input from a refused form is shown in place of what is stored."""
    view = visit.view
    stored = notebook_values(visit)
    guesses = marks_of(visit.own_seat) | dict(typed_guesses)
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
        rival_suits=[suit for suit in view.table.suits if suit != view.suit],
        can_guess=visit.game.is_running and not view.teams,
        text=stored["text"][0] if typed_text is None else typed_text,
        stored=stored,
        shows_guesses=visit.game.shows_guesses,
    )


def suspect_page(visit: Visit, seat: int) -> NotebookPage:
    """The same with only this suspect, and never their team: the reader's show may be behind."""
    page = notebook_page(visit, None, {})
    suspects = [replace(one, team="") for one in page.suspects if one.number == seat]
    if not suspects:
        raise BadInput(_("There is nothing to guess about that seat."))
    return replace(page, suspects=suspects)


def notebook_values(visit: Visit) -> Values:
    """The notebook as its form would post it."""
    notebook = notebook_of(visit.own_seat)
    guesses = {f"guess-{n}": [notebook.guesses.get(str(n), "")] for n in range(visit.game.size)}
    return {"text": [notebook.text], **guesses}
