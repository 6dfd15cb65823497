"""Games in named positions, so that a test says what it needs and not which seed gives it.

The way there is played with the rules alone, by the choices that `tables.answer` would make, and
stored in one go. Only the last move goes through the site, which then asks, tells and counts as
usual. So no notices are queued for the moves before it: a test of those uses `tables.play_to`.

Every function that makes a game takes the arguments of `tables.start`.
"""

from functools import cache
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.bots import easy
from games.models import Game, Move, Plan, Prompt
from games.rules.cards import KING, write_cards
from games.rules.chance import Chance
from games.rules.engine import apply, is_king_war, waiting
from games.rules.events import EventKind
from games.rules.moves import Action, SeatMove
from games.rules.record import write_value
from games.rules.snapshot import write_events, write_state
from games.rules.state import GameState
from games.rules.table import Table
from games.rules.view import view_of
from games.selectors.state import chance_of, seats_of, state_of

from .tables import finish, fresh, play_until, seed_for, start, view_for

DEALS_TO_TRY = 200
# Two pairs and six tricks, which is quick to play out.
SMALL = Table("SH", 2, 1)


def mid_war(people=None, table=None, **options):
    """A war has begun, and nobody has rolled."""
    return asked_to("roll", people, table, **options)


def asked_to(action, people=None, table=None, *, after_tricks=0, **options):
    """`awaited(game)` must play, roll, remove, add or crown, and has a real choice."""
    return position(_asks(action, after_tricks), people, table, **options)


def finished(people=None, table=None, **options):
    return skip_to_the_end(start(people, table, **options))


def won_on_points(people=None, table=None, **options):
    return position(lambda state: state.winner and not _is_level(state), people, table, **options)


def won_in_a_final_war(people=None, table=None, **options):
    return position(lambda state: state.winner and _is_level(state), people, table, **options)


def finished_after_the_host_crowned(people=None, table=None, **options):
    def reached(state):
        choices = {(move.seat, move.action) for trick in state.tricks for move in trick.choices}
        return state.winner and (0, Action.CROWN) in choices

    return position(reached, people, table, **options)


def leader_holds_a_king(people=None, table=None, **options):
    """Just dealt."""

    def reached(state):
        just_dealt = not state.plays and not state.tricks
        return just_dealt and any(card.rank == KING for card in state.hands[state.lead])

    return position(reached, people, table, **options)


def heading_for(action, people=None, table=None, *, after_tricks=0, **options):
    """Just dealt, and `tables.play_to(game, action)` will get there."""
    seed = _first_seed(_asks(action, after_tricks), table)
    return start(people, table, seed=seed, **options)


def rehearsed_to_a_final_war(people=None):
    """A small table, just dealt, with the states to come, and the moves that are not forced."""
    seed = _first_seed(lambda state: state.winner and _is_level(state), SMALL)
    steps = _whole_rehearsal(SMALL, seed)
    chosen = [step.move for step in steps if not _is_forced(step.before)]
    return start(people, SMALL, seed=seed), _whole_game(SMALL, seed), chosen


def start_of_a_lively_war(people=None):
    """Two cards before a short war where a six is rolled again, and seats leave and are added."""
    wanted = {EventKind.REMOVED, EventKind.ADDED, EventKind.CROWNED}
    for seed in range(DEALS_TO_TRY):
        tricks = groupby(_whole_rehearsal(Table(), seed), lambda step: len(step.before.tricks))
        for trick, steps in tricks:
            events = [event for step in steps for event in step.events]
            has_a_six = any(len(event.faces) > 1 for event in events)
            is_lively = has_a_six and wanted <= {event.kind for event in events}
            if trick in (3, 4, 5) and len(events) < 24 and is_lively:
                game = start(people, seed=seed)
                return skip_until(game, lambda s, t=trick: (len(s.tricks), len(s.plays)) == (t, 6))
    raise AssertionError(f"none of {DEALS_TO_TRY} deals has such a war")


def position(reached, people=None, table=None, **options):
    """The first deal that leads to a `GameState` that satisfies `reached`, at that point."""
    return skip_until(start(people, table, seed=_first_seed(reached, table), **options), reached)


def skip_to_the_end(game):
    # A strong bot may choose otherwise than the rehearsal did, and so draw the game out.
    return finish(skip_until(game, lambda state: state.winner))


def play_a_trick_and_skip_to_the_end(game):
    """Play the rest of this trick and the next through the site, which tells of them."""
    tricks = len(view_for(game, None).tricks)
    play_until(game, lambda _: len(view_for(game, None).tricks) > tricks + 1)
    return skip_to_the_end(game)


def skip_until(game, reached):
    """Take a running game on to the first `GameState` that satisfies `reached`.

    Bots move on from there until a person is asked.
    """
    game = fresh(game)
    seats = seats_of(game)
    planned = Plan.objects.filter(seat__game=game).exists()
    stood_in_for = any(seat.has_stand_in for seat in seats)
    assert not planned, "only the site follows plans: use tables.play_until"
    assert not stood_in_for, "only the site has a stand-in: use tables.play_until"
    turns = [seat.hand.turn for seat in seats]
    steps = list(_rehearse(state_of(game, seats), chance_of(game, seats), turns, reached))
    target = game.move_count + len(steps)
    by_people = [n for n, step in enumerate(steps) if _by(step, seats) == Move.By.PLAYER]
    if by_people and by_people[-1] > 0:
        _store(game, seats, steps[: by_people[-1]], then=steps[by_people[-1]].move)
    play_until(game, lambda _: fresh(game).move_count >= target)
    return fresh(game)


class _Step(NamedTuple):
    before: GameState
    move: SeatMove
    events: list
    after: GameState


def _asks(action, after_tricks=0):
    def reached(state):
        if state.winner or len(state.tricks) < after_tricks:
            return False
        return waiting(state)[0].action == action and not _is_forced(state)

    return reached


def _is_level(state):
    return len(state.leading_suits) > 1


def _is_forced(state):
    return len(waiting(state)[0].options) == 1


def _rehearse(state, chance, turns, reached):
    while not reached(state):
        assert not state.winner, "the game ends before it gets there"
        seat, action, _options = waiting(state)[0]
        if action is Action.ROLL:
            value = chance.roll(seat, turns[seat], six_stands=is_king_war(state))
        else:
            value = easy.choose(view_of(state, seat))
        turns[seat] += 1
        move = SeatMove(seat, action, value)
        after, events = apply(state, move)
        yield _Step(state, move, events, after)
        state = after


@cache
def _whole_rehearsal(table, seed):
    chance = Chance(seed_for(seed), ("",) * table.seats)
    dealt = GameState.dealt(chance.deal(table))
    return list(_rehearse(dealt, chance, [0] * table.seats, lambda state: state.winner))


def _whole_game(table, seed):
    steps = _whole_rehearsal(table, seed)
    return [steps[0].before, *(step.after for step in steps)]


def _first_seed(reached, table):
    for seed in range(DEALS_TO_TRY):
        if any(map(reached, _whole_game(table or Table(), seed))):
            return seed
    raise AssertionError(f"none of {DEALS_TO_TRY} deals gets there")


def _by(step, seats):
    if seats[step.move.seat].bot:
        return Move.By.BOT
    return Move.By.FORCED if _is_forced(step.before) else Move.By.PLAYER


@transaction.atomic
def _store(game, seats, steps, then):
    """Write the steps down, and ask for the move that comes `then`."""
    moves = []
    for index, step in enumerate(steps, game.move_count):
        hand = seats[step.move.seat].hand
        moves.append(
            Move(
                game=game,
                index=index,
                seat=step.move.seat,
                turn=hand.turn,
                trick=len(step.before.tricks),
                action=step.move.action,
                value=write_value(step.move.value),
                events=write_events(step.events),
                by=_by(step, seats),
            )
        )
        hand.turn += 1
    Move.objects.bulk_create(moves)
    state = steps[-1].after
    for seat in seats:
        seat.hand.cards = write_cards(state.hands[seat.number])
        seat.hand.save()
    Game.objects.filter(pk=game.pk).update(
        snapshot=write_state(state),
        move_count=game.move_count + len(moves),
        changed_at=timezone.now(),  # or a page that is open would get the table as it was
    )
    game.prompts.all().delete()
    asked = seats[then.seat]
    Prompt.objects.create(seat=asked, game=game, turn=asked.hand.turn, action=then.action)
