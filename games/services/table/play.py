"""A person's move."""

from django.utils.translation import gettext as _

from accounts.common.errors import BadInput, Refused
from accounts.models import User
from games import words
from games.models import Game, Move, Seat
from games.rules.moves import Action, IllegalMove, Option
from games.selectors.state import prompt_of
from games.services.changes import changing
from games.services.checks import require_running, seat_of

from . import presence
from .move_batch import MoveBatch


def make_move(
    game: Game, user: User, prompt_key: str, action: Action, option: Option | None
) -> MoveBatch:
    """Make the person's move. Return the batch, which holds the updated game and seats."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        batch = MoveBatch(game)
        seat = seat_of(user, batch.seats)
        prompt = prompt_of(seat)
        if not prompt or prompt.key != prompt_key:
            raise Refused(_why_not(seat, prompt_key))
        if action != prompt.action:
            problem = _("That is not what you are asked.")
            raise BadInput(f"{problem} {words.REQUESTS[prompt.action]}")
        try:
            batch.make(seat, action, option, Move.By.PLAYER)
        except IllegalMove:
            if action is Action.PLAY:
                raise BadInput(_("You don't hold that card.")) from None
            raise BadInput(_("You can't choose that seat.")) from None
        presence.mark_present(game, seat)
        batch.save()
    return batch


def _why_not(seat: Seat, prompt_key: str) -> str:
    """The reason to give for a form that answers no prompt of this seat's."""
    if prompt_key in (f"{seat.pk}-{turn}" for turn in range(seat.hand.turn)):
        return _("That move has been made already. Here is the table as it is now.")
    if hasattr(seat, "prompt"):
        return _("That form is not for your turn. Here is the table as it is now.")
    return _("It is not your turn.")
