"""What a table posts to its group's Discord or Slack: public facts, and no personal link."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.delivery.notice import Notice
from accounts.delivery.outbox import composes
from accounts.links import absolute
from accounts.models import Delivery
from games import words
from games.models import Game
from games.rules.events import Event, EventKind
from games.selectors.state import prompt_of, seat_view, seats_of

_STALE_AFTER = timedelta(minutes=10)


@composes("chat_waiting", "chat_trick", "chat_finished")
def post(delivery: Delivery) -> Notice | None:
    game = Game.objects.filter(pk=delivery.facts["game"]).first()
    write = {"chat_waiting": _waiting, "chat_trick": _trick, "chat_finished": _finished}
    if not game or not (lines := write[delivery.kind](game, delivery)):
        return None
    return Notice(game.title, tuple(lines), absolute(game.get_absolute_url()))


def _waiting(game: Game, delivery: Delivery) -> list[str]:
    prompts = {seat: prompt_of(seat) for seat in seats_of(game)}
    keys = delivery.facts["prompts"]
    names = [str(seat) for seat, prompt in prompts.items() if prompt and prompt.key in keys]
    return [_("Waiting for %(names)s.") % {"names": words.listed(names)}] if names else []


def _trick(game: Game, delivery: Delivery) -> list[str]:
    seats = seats_of(game)
    view = seat_view(game, seats, None)
    number = delivery.facts["trick"]
    if number < len(view.tricks) and timezone.now() - delivery.created_at > _STALE_AFTER:
        return []
    seat, card = view.tricks[number - 1].winner
    won = Event(EventKind.TRICK_WON, seat=seat, card=card, suit=card.suit)
    suits = [trick.winner.card.suit for trick in view.tricks[:number]]
    return [
        _("Trick %(n)d") % {"n": number} + ". " + words.sentence(won, list(map(str, seats))),
        words.score_line({suit: suits.count(suit) for suit in view.scores}),
    ]


def _finished(game: Game, delivery: Delivery) -> list[str]:
    seats = seats_of(game)
    teams = seat_view(game, seats, None).teams or ()
    winners = [str(seat) for seat, team in zip(seats, teams, strict=True) if team == game.winner]
    return [
        words.sentence(Event(EventKind.GAME_WON, suit=game.winner), ()),
        _("Congratulations, %(names)s.") % {"names": words.listed(winners)},
    ]
