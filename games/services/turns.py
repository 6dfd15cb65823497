"""The one way in: people, plans, bots and timeouts all make their moves here."""

from django.utils import timezone

from accounts.common.wake import wake
from accounts.models import Topic
from games.bots.plans import follow
from games.models import Game, Hand, Move, Prompt, Seat
from games.notices import queue
from games.rules import moves as rules
from games.rules.cards import Card, write_cards
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, Decision, Option
from games.rules.record import write_value
from games.rules.snapshot import write_events, write_state
from games.rules.view import SeatView, view_of
from games.selectors.state import chance_of, intent_of, plan_of, prompt_of, seats_of, state_of

from . import clock, results
from .base import publish

# How many moves that need no thought one transaction makes. The worker carries on from there.
AUTOMATIC_MOVES = 40


class Turns:
    """A locked, running game, and the moves made on it in this transaction."""

    def __init__(self, game: Game, *, in_worker: bool = False) -> None:
        self.game = game
        # The worker carries on by itself: waking it at each of its steps would multiply its tasks.
        self._in_worker = in_worker
        self.seats = seats_of(game)
        self.state = state_of(game, self.seats)
        self.made: list[Move] = []
        self._tricks_before = len(self.state.tricks)

    def view(self, seat: Seat) -> SeatView:
        return view_of(self.state, seat.number)

    def make(self, seat: Seat, action: Action, option: Option | None, by: str) -> None:
        """Raises `IllegalMove`. A roll has no option: the dice follow from the seed."""
        value: Card | rules.Faces | int
        if option is None:
            chance = chance_of(self.game, self.seats)
            value = chance.roll(seat.number, seat.hand.turn, six_stands=is_king_war(self.state))
        else:
            value = option
        trick = len(self.state.tricks)
        now = timezone.now()
        prompt = prompt_of(seat)
        self.state, events = apply(self.state, rules.SeatMove(seat.number, action, value))
        self.made.append(
            Move(
                game=self.game,
                index=self.game.move_count,
                seat=seat.number,
                turn=seat.hand.turn,
                trick=trick,
                action=action,
                value=write_value(value),
                events=write_events(events),
                by=by,
                made_at=now,
                waited=max(int((now - prompt.asked_at).total_seconds()), 0) if prompt else 0,
            )
        )
        self.game.move_count += 1
        seat.hand.turn += 1
        if action is Action.PLAY:
            _use_up_plan(seat, trick)

    def save(self, *, changed: bool = False) -> None:
        """Make the moves that follow by themselves, store it all, and ask whoever is next."""
        for _ in range(AUTOMATIC_MOVES):
            if not (ready := next(filter(None, map(self._ready_move, waiting(self.state))), None)):
                break
            self.make(*ready)
        if self.made:
            self._store_moves()
        if self._ask_next() or self.made or changed:
            publish(self.game)

    def _ready_move(self, decision: Decision) -> tuple[Seat, Action, Option | None, str] | None:
        """The move, if nobody has to think about it."""
        seat = self.seats[decision.seat]
        action = decision.action
        if self.game.deserted:
            return None
        if len(decision.options) == 1:
            return seat, action, decision.options[0], Move.By.BOT if seat.bot else Move.By.FORCED
        plan = getattr(seat, "plan", None)
        if action is Action.ROLL:
            if plan and plan.roll_for_me:
                return seat, action, None, Move.By.PLAN
            by = Move.By.BOT if seat.bot else Move.By.STAND_IN
            return (seat, action, None, by) if seat.plays_itself else None
        option = follow(intent_of(plan), self.view(seat)) if plan else None
        return None if option is None else (seat, action, option, Move.By.PLAN)

    def _store_moves(self) -> None:
        game = self.game
        Move.objects.bulk_create(self.made)
        for number in {move.seat for move in self.made}:
            hand = self.seats[number].hand
            hand.cards = write_cards(self.state.hands[number])
            Hand.objects.filter(pk=hand.pk).update(cards=hand.cards, turn=hand.turn)
        game.snapshot = write_state(self.state)
        for number in range(self._tricks_before, len(self.state.tricks)):
            queue.post_to_chat(game, "chat_trick", trick=number + 1)
        if self.state.winner:
            game.status = Game.Status.FINISHED
            game.winner = self.state.winner
            game.ended_at = timezone.now()
            game.idle_at = None
            game.closing = False
            results.record(game, self.seats, self.state)
            queue.tell(game, self.seats, "finished")
            queue.post_to_chat(game, "chat_finished")

    def _ask_next(self) -> bool:
        """Bring the prompts in line with the state. Answers whether anybody was newly asked."""
        if answered := [s.pk for s in self.seats if hasattr(s, "prompt") and not prompt_of(s)]:
            Prompt.objects.filter(pk__in=answered).delete()
        new = []
        asked = []
        for_worker = False
        for decision in waiting(self.state):
            seat = self.seats[decision.seat]
            old = prompt_of(seat)
            prompt = old or Prompt(
                seat=seat, game=self.game, turn=seat.hand.turn, action=decision.action
            )
            unattended = seat.plays_itself or prompt.hurried or bool(self._ready_move(decision))
            for_worker |= unattended
            if old and old.unattended == unattended:
                continue
            prompt.unattended = unattended
            if not unattended:
                asked.append(seat)
                if not clock.has_started(prompt):
                    clock.start(self.game, prompt)
            if old:
                old.save()
            else:
                new.append(prompt)
        Prompt.objects.bulk_create(new)
        if asked:
            queue.ask(self.game, asked)
            keys = [seat.prompt.key for seat in asked]
            queue.post_to_chat(self.game, "chat_waiting", Topic.TURN, prompts=keys)
        if for_worker and not (self._in_worker or self.game.deserted):
            wake("games.move", self.game.pk)
        return bool(asked)


def _use_up_plan(seat: Seat, trick: int) -> None:
    plan = plan_of(seat)
    if any(planned[0] <= trick for planned in plan.cards):
        plan.cards = [planned for planned in plan.cards if planned[0] > trick]
        plan.revision += 1
        plan.save()
