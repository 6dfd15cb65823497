"""The highlights that the score tells of: where a game turned, and where it was settled."""

from collections.abc import Iterator

from games.rules.state import GameState

from . import scoring
from .highlight import Highlight, Kind
from .rounds import Deed, Round

Rounds = dict[int, Round]


def won_trick(kind: Kind, weight: int, state: GameState, trick: Round) -> Highlight:
    """A highlight about the card that won this trick, and whoever played it."""
    seat, card = state.tricks[trick.number].winner
    return Highlight(kind, weight, trick, (trick.played[seat],), suit=card.suit, card=card)


def comeback(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """The winners' first point after they were furthest behind."""
    course = scoring.standings(state)
    if low := scoring.low_point(course):
        turn = next(at.trick for at in course[low.trick :] if at.points > low.points)
        yield won_trick(Kind.COMEBACK, 65, state, rounds[turn])._replace(
            count=course[-1].points - low.points, total=len(course) - turn
        )


def lead_lost(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """A suit that led by two or more with its last point, long before the end."""
    scores = dict.fromkeys(state.table.suits, 0)
    final = state.scores
    for number, trick in enumerate(state.tricks):
        suit = trick.winner.card.suit
        scores[suit] += 1
        second = max(points for other, points in scores.items() if other != suit)
        is_last_point = scores[suit] == final[suit] and len(state.tricks) - number > 4
        if suit != state.winner and is_last_point and scores[suit] - second >= 2:
            yield Highlight(
                Kind.LEAD_LOST, 50, rounds[number], suit=suit, count=scores[suit], total=second
            )


def streak(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    for run in scoring.long_runs(state):
        weight = min(12 * run.length, 60)
        yield won_trick(Kind.STREAK, weight, state, rounds[run.last])._replace(count=run.length)


def decider(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """The trick that gave a close game its last leader, or put a clear one out of reach."""
    course = scoring.standings(state)
    ahead = scoring.ahead_for_good(course)
    safe = scoring.out_of_reach(course)
    if not (ahead and safe):
        return
    if 2 * ahead.trick >= len(course) and not scoring.is_runaway(course):
        trick = rounds[ahead.trick]
        weight = 90 if ahead.trick == len(course) - 1 else 62
        team = state.teams[state.tricks[ahead.trick].winner.seat]
        if team != state.winner:
            yield won_trick(Kind.DECISIVE_OWN_GOAL, weight, state, trick)._replace(rival=team)
        else:
            kind = Kind.DECISIVE_WAR if trick.rank else Kind.DECISIVE_CARD
            yield won_trick(kind, weight, state, trick)
        return
    left = len(course) - 1 - safe.trick
    if left >= 2 and state.tricks[safe.trick].winner.card.suit == state.winner:
        yield won_trick(Kind.CLINCHER, 40, state, rounds[safe.trick])._replace(count=left)


def equaliser(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """A last trick that took its suit into the final war."""
    level = state.leading_suits
    if len(level) > 1 and state.tricks[-1].winner.card.suit in level:
        yield won_trick(Kind.EQUALISER, 58, state, rounds[len(state.tricks) - 1])


def final_war(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    war = rounds.get(len(state.tricks))
    if not (war and state.winner):
        return
    told = Highlight(Kind.FINAL_STAND, 95, war, suit=state.winner, count=len(war.throws))
    if not war.crowning:
        yield told._replace(deeds=tuple(Deed(seat, war.last_move) for seat in war.survivors))
    elif (team := state.teams[war.crowning.deed.seat]) == state.winner:
        yield told._replace(kind=Kind.FINAL_CROWN, deeds=(war.crowning.deed,))
    else:
        yield told._replace(kind=Kind.GAME_GIVEN_AWAY, deeds=(war.crowning.deed,), rival=team)
