"""Making moves. People, plans, bots and timeouts all go through `MoveBatch`."""

from typing import NamedTuple

from django.utils import timezone

from accounts.common.wake import wake
from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic
from games.bots.plans import Call, Intent, after_playing, follow
from games.models import Game, Hand, Move, Prompt, RollWait, Seat
from games.notices import queue
from games.notices.payloads import PostPayload, TrickPostPayload, WaitingPostPayload
from games.rules.cards import Card, write_cards
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, Decision, Faces, Option, SeatMove
from games.rules.record import write_value
from games.rules.snapshot import write_events, write_state
from games.rules.view import SeatView, view_of
from games.selectors.state import (
    as_stored,
    chance_of,
    intent_of,
    plan_of,
    prompt_of,
    seats_of,
    state_of,
)
from games.services.story import analysis, results

from . import clock, ending, notebook, phases

# How many moves that need no thought one transaction makes. The worker carries on from there.
AUTOMATIC_MOVES = 40


class _AutomaticMove(NamedTuple):
    seat: Seat
    action: Action
    option: Option | None
    by: str


class MoveBatch:
    """The moves that are made on a locked, running game in one change."""

    def __init__(self, game: Game, *, in_worker: bool = False) -> None:
        self.game = game
        # The worker carries on by itself, so waking it at each step would only multiply its tasks.
        self._in_worker = in_worker
        self.seats = seats_of(game)
        self.state = state_of(game, self.seats)
        self.made: list[Move] = []
        self._tricks_before = len(self.state.tricks)

    def view(self, seat: Seat) -> SeatView:
        return view_of(self.state, seat.number)

    def make(self, seat: Seat, action: Action, option: Option | None, by: str) -> None:
        """Make one move, or raise `IllegalMove`. A roll has no option: the seed gives its dice."""
        value = self._roll(seat) if option is None else option
        trick = len(self.state.tricks)
        now = timezone.now()
        prompt = prompt_of(seat)
        self.state, events = apply(self.state, SeatMove(seat.number, action, value))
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
        if isinstance(option, Card):
            self._use_up_plan(seat, trick, option)

    def save(self) -> None:
        """Make the moves that follow by themselves, store them all, and ask whoever is next."""
        if not self.state.winner:
            phases.settle(self.game, self.seats)
        for _ in range(AUTOMATIC_MOVES):
            automatic = filter(None, map(self._automatic_move, waiting(self.state)))
            if not (move := next(automatic, None)):
                break
            self.make(*move)
        if self.made:
            self._store_moves()
        self._update_prompts()

    def _roll(self, seat: Seat) -> Faces:
        chance = chance_of(self.game, self.seats)
        return chance.roll(seat.number, seat.hand.turn, six_stands=is_king_war(self.state))

    def _use_up_plan(self, seat: Seat, trick: int, played: Card) -> None:
        plan = plan_of(seat)
        planned = list(intent_of(plan).cards)
        left = after_playing(planned, trick, played, self.state.hands[seat.number])
        if left != planned:
            plan.cards = as_stored(left, first_trick=trick + 1)
            plan.save()

    def _automatic_move(self, decision: Decision) -> _AutomaticMove | None:
        """The answer to a decision, if nobody has to think about it."""
        seat = self.seats[decision.seat]
        action = decision.action
        if phases.is_held(self.game, seat):
            return None
        if len(decision.options) == 1:
            by = Move.By.BOT if seat.bot else Move.By.FORCED
            return _AutomaticMove(seat, action, decision.options[0], by)
        intent = intent_of(plan_of(seat))
        if seat.plays_itself:
            intent = Intent(intent.cards)  # the rest is the stand-in's, for all to see
        if action is Action.ROLL:
            if seat.plays_itself:
                by = Move.By.BOT if seat.bot else Move.By.STAND_IN
                return _AutomaticMove(seat, action, None, by)
            if self.game.roll_wait == RollWait.NONE:
                return _AutomaticMove(seat, action, None, Move.By.FORCED)
            is_wanted = intent.only_when_it_matters
            return _AutomaticMove(seat, action, None, Move.By.PLAN) if is_wanted else None
        option = follow(intent, self.view(seat)) if any(intent) else None
        if option is None or isinstance(option, Call):
            return None
        return _AutomaticMove(seat, action, option, Move.By.PLAN)

    def _store_moves(self) -> None:
        game = self.game
        Move.objects.bulk_create(self.made)
        for number in {move.seat for move in self.made}:
            hand = self.seats[number].hand
            hand.cards = write_cards(self.state.hands[number])
            Hand.objects.filter(pk=hand.pk).update(cards=hand.cards, turn=hand.turn)
        game.snapshot = write_state(self.state)
        for index in range(self._tricks_before, len(self.state.tricks)):
            payload = TrickPostPayload(game=game.pk, trick=index + 1)
            queue.tell_webhook(game, NoticeKind.CHAT_TRICK, payload)
        if self._tricks_before < len(self.state.tricks) == game.table.tricks:
            notebook.let_bots_guess(self.seats, self.state)
        if self.state.winner:
            self._finish(self.state.winner)

    def _finish(self, winner: str) -> None:
        game = self.game
        ending.mark_ended(game, Game.Status.FINISHED)
        game.winner = winner
        results.record(game, self.seats, self.state)
        if game.group_id:
            game.is_uncounted = True
            wake("games.settle_groups")
        if game.kind == Game.Kind.FRIENDS:  # any other is analysed when it is opened
            analysis.request(game)
        queue.tell(game, self.seats, NoticeKind.FINISHED)
        queue.tell_webhook(game, NoticeKind.CHAT_FINISHED, PostPayload(game=game.pk))

    def _update_prompts(self) -> None:
        """Bring the prompts in line with the state, and call whoever must answer them."""
        self._delete_answered_prompts()
        new_prompts = []
        newly_asked = []
        needs_worker = False
        for decision in waiting(self.state):
            seat = self.seats[decision.seat]
            stored = prompt_of(seat)
            answerer = self._answerer(decision, stored)
            needs_worker |= answerer == Prompt.Answerer.WORKER
            if stored and stored.answerer == answerer:
                continue
            if stored and Prompt.Answerer.NOBODY in (stored.answerer, answerer):
                # A turn that is held loses its clock, and begins anew with a notice of its own.
                queue.forget_asking(stored)
                stored.delete()
                stored = None
            prompt = stored or Prompt(
                seat=seat, game=self.game, turn=seat.hand.turn, action=decision.action
            )
            prompt.answerer = answerer
            if prompt.is_for_person:
                newly_asked.append(seat)
                if not clock.has_started(prompt):
                    clock.start(self.game, prompt)
            if stored:
                stored.save()
            else:
                new_prompts.append(prompt)
        Prompt.objects.bulk_create(new_prompts)
        if newly_asked:
            self._ask(newly_asked)
        if needs_worker and not self._in_worker:
            wake("games.move", self.game.pk)

    def _answerer(self, decision: Decision, stored: Prompt | None) -> Prompt.Answerer:
        seat = self.seats[decision.seat]
        if phases.is_held(self.game, seat):
            return Prompt.Answerer.NOBODY
        if seat.plays_itself or (stored and stored.hurried) or self._automatic_move(decision):
            return Prompt.Answerer.WORKER
        return Prompt.Answerer.PERSON

    def _delete_answered_prompts(self) -> None:
        had_prompt = (seat for seat in self.seats if hasattr(seat, "prompt"))
        if answered := [seat.pk for seat in had_prompt if not prompt_of(seat)]:
            Prompt.objects.filter(pk__in=answered).delete()

    def _ask(self, seats: list[Seat]) -> None:
        queue.ask(self.game, seats)
        keys = [seat.prompt.key for seat in seats]
        payload = WaitingPostPayload(game=self.game.pk, prompts=keys)
        queue.tell_webhook(self.game, NoticeKind.CHAT_WAITING, payload, Topic.TURN)
