"""Moves that the worker makes: for bots, for autopilot, and for people whose time has run out."""

import logging
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from games.bots import easy
from games.bots.plans import follow_unasked
from games.models import BotLevel, Move, Prompt, Seat
from games.rules.moves import Action, Option
from games.rules.view import SeatView
from games.selectors.state import intent_of, plan_of, prompt_of
from games.services.changes import changing_privately

from . import clock, presence
from .move_batch import MoveBatch

logger = logging.getLogger(__name__)


class BotTurn(NamedTuple):
    """A turn for a bot to think about, while the game is unlocked."""

    prompt_key: str
    bot: str
    view: SeatView


def move(game_pk: int, overdue_at: datetime | None = None, most_steps: int | None = None) -> None:
    """Make the moves of a game's bots and stand-ins, on this thread.

    With `overdue_at`, also move for people whose time had run out by then. Only the sweep passes
    it, because the sweep has first made up for any outage.
    """
    for _taken in islice(steps(game_pk, overdue_at), most_steps):
        pass


def steps(game_pk: int, overdue_at: datetime | None = None) -> Iterator[bool]:
    """Make a game's unattended moves one transaction at a time, and yield while there are more."""
    answers: dict[str, Option] = {}
    while (turns := _step(game_pk, answers, overdue_at)) is not None:
        # The thinking is done here, between transactions, with the game unlocked.
        answers = {turn.prompt_key: _choose(turn) for turn in turns}
        yield True


def _choose(turn: BotTurn) -> Option:
    if turn.bot != BotLevel.EASY:
        try:
            from games.bots import strong

            return strong.choose(turn.view)
        except Exception as error:  # no game may stall on it. Its text could name a card.
            logger.error("The strong bot failed with %s", type(error).__name__)
    return easy.choose(turn.view)


def _step(
    game_pk: int, answers: dict[str, Option], overdue_at: datetime | None
) -> list[BotTurn] | None:
    """Make the due moves that have an answer. Return the next decisions, or None when done."""
    with changing_privately(game_pk) as game:
        if not game.is_running:
            return None
        batch = MoveBatch(game, in_worker=True)
        for seat, prompt in _due(batch, overdue_at):
            _move_for(batch, seat, prompt, answers.get(prompt.key))
        batch.save()
        turns = [
            BotTurn(prompt.key, seat.bot, batch.view(seat))
            for seat, prompt in _due(batch, overdue_at)
            if prompt.action != Action.ROLL
        ]
        prompts = filter(None, map(prompt_of, batch.seats))
        was_cut_short = batch.made and any(prompt.unattended for prompt in prompts)
        return turns if turns or was_cut_short else None


def _move_for(batch: MoveBatch, seat: Seat, prompt: Prompt, answer: Option | None) -> None:
    """Roll, follow the seat's plan, or else use the bot's answer if it has come."""
    timed_out = prompt.is_for_person
    if timed_out and clock.make_up_for_late_notice(batch.game, prompt):
        return
    action = Action(prompt.action)
    option = None
    if action is not Action.ROLL:
        planned = follow_unasked(intent_of(plan_of(seat)), batch.view(seat))
        option = answer if planned is None else planned
        if option is None:
            return
    batch.make(seat, action, option, Move.By.BOT if seat.bot else Move.By.STAND_IN)
    if timed_out and batch.game.can_be_missed(action):
        presence.mark_missed(batch.game, seat)


def _due(batch: MoveBatch, overdue_at: datetime | None) -> list[tuple[Seat, Prompt]]:
    """The prompts for the worker to answer. One that a plan will answer is left to that plan."""
    return [
        (seat, prompt)
        for seat in batch.seats
        if (prompt := prompt_of(seat))
        and (
            (prompt.unattended and (seat.plays_itself or prompt.hurried))
            or (overdue_at and prompt.deadline and prompt.deadline <= overdue_at)
        )
    ]
