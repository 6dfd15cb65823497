"""The lines that a table posts to its group's Discord or Slack: public facts only."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Delivery
from games import words
from games.models import Game
from games.presenters.story.headline import headline
from games.rules.events import Event, EventKind
from games.rules.trick import scores_after
from games.selectors.state import prompt_of, seat_view, seats_of

from .payloads import PostPayload, TrickPostPayload, WaitingPostPayload

_STALE_AFTER = timedelta(minutes=10)


def waiting(game: Game, delivery: Delivery, payload: WaitingPostPayload) -> list[str]:
    prompts = {seat: prompt_of(seat) for seat in seats_of(game)}
    names = [str(seat) for seat, asked in prompts.items() if asked and asked.key in payload.prompts]
    return [_("Waiting for %(names)s.") % {"names": words.listed(names)}] if names else []


def trick_won(game: Game, delivery: Delivery, payload: TrickPostPayload) -> list[str]:
    seats = seats_of(game)
    view = seat_view(game, seats, None)
    overtaken = payload.trick < len(view.tricks)
    if overtaken and timezone.now() - delivery.created_at > _STALE_AFTER:
        return []
    tricks = view.tricks[: payload.trick]
    seat, card = tricks[-1].winner
    won = Event(EventKind.TRICK_WON, seat=seat, card=card, suit=card.suit)
    heading = _("Trick %(n)d") % {"n": payload.trick}
    return [
        f"{heading}. {words.sentence(won, list(map(str, seats)))}",
        words.score_line(scores_after(tricks, view.table.suits)),
    ]


def finished(game: Game, delivery: Delivery, payload: PostPayload) -> list[str]:
    seats = seats_of(game)
    teams = seat_view(game, seats, None).teams or ()
    winners = [str(seat) for seat, team in zip(seats, teams, strict=True) if team == game.winner]
    return [
        f"{headline(game, seats)}.",
        words.sentence(Event(EventKind.GAME_WON, suit=game.winner), ()),
        _("Congratulations, %(names)s.") % {"names": words.listed(winners)},
    ]
