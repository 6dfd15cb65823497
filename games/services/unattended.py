"""Moves that the worker makes: for bots, for autopilot, and for people whose time has run out."""

import logging
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from accounts.common.wake import wake
from games.bots import easy
from games.bots.plans import follow
from games.models import Move, Prompt, Seat
from games.rules.moves import Action, Option
from games.rules.view import SeatView
from games.selectors.state import intent_of, plan_of, prompt_of

from . import clock, presence
from .base import lock
from .turns import Turns

logger = logging.getLogger(__name__)

# Decisions in one task. Then the game goes to the back of the queue.
STEPS = 20


class Question(NamedTuple):
    prompt_key: str
    bot: str
    view: SeatView


def move(game_pk: int, overdue_at: datetime | None = None) -> None:
    """Only the sweep gives `overdue_at`, since it has first made up for any outage."""
    answers: dict[str, Option] = {}
    for _ in range(STEPS):
        if not (question := _step(game_pk, answers, overdue_at)):
            return
        # The thinking is done here, between transactions, with the game unlocked.
        answers = {question.prompt_key: _choose(question)}
    if _step(game_pk, answers, overdue_at):
        wake("games.move", game_pk)


def _choose(question: Question) -> Option:
    if question.bot != Seat.Bot.EASY:
        try:
            from games.bots import strong  # loaded on first use: numpy is 15 MB

            return strong.choose(question.view)
        except Exception as error:  # no game may stall on it. Its text could name a card.
            logger.error("The strong bot failed with %s", type(error).__name__)
    return easy.choose(question.view)


@transaction.atomic
def _step(game_pk: int, answers: dict[str, Option], overdue_at: datetime | None) -> Question | None:
    game = lock(game_pk)
    if not game.is_running or game.deserted:
        return None
    turns = Turns(game, in_worker=True)
    changed = False
    for seat, prompt in _due(turns, overdue_at):
        timed_out = not prompt.unattended
        if timed_out and clock.make_up_for_late_notice(game, prompt):
            changed = True
            continue
        action = Action(prompt.action)
        option = None
        if action is not Action.ROLL:
            option = follow(intent_of(plan_of(seat)), turns.view(seat), can_ask=False)
            if option is None and (option := answers.get(prompt.key)) is None:
                continue
        turns.make(seat, action, option, Move.By.BOT if seat.bot else Move.By.STAND_IN)
        if timed_out:
            presence.count_miss(turns, seat)
    turns.save(changed=changed)
    for seat, prompt in _due(turns, overdue_at):
        if prompt.action != Action.ROLL and not game.deserted:
            return Question(prompt.key, seat.bot, turns.view(seat))
    if turns.made and any(
        prompt.unattended for prompt in filter(None, map(prompt_of, turns.seats))
    ):
        wake("games.move", game_pk)
    return None


def _due(turns: Turns, overdue_at: datetime | None) -> list[tuple[Seat, Prompt]]:
    """Prompts that are unattended only because a plan will answer them are left to that plan."""
    return [
        (seat, prompt)
        for seat in turns.seats
        if (prompt := prompt_of(seat))
        and (
            seat.plays_itself
            or prompt.hurried
            or (overdue_at and prompt.deadline and prompt.deadline <= overdue_at)
        )
    ]
