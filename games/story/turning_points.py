"""The highlights that the score tells of: where a game turned, and where it was settled."""

from collections.abc import Iterator

from games.rules.state import GameState
from games.rules.trick import scores_after

from . import scoring
from .highlight import Highlight, Kind
from .rounds import Deed, Round

Rounds = dict[int, Round]


def won_trick(kind: Kind, weight: int, state: GameState, trick: Round) -> Highlight:
    """A highlight about the card that won this trick, and whoever played it."""
    seat, card = state.tricks[trick.number].winner
    return Highlight(kind, weight, trick, (trick.played[seat],), suit=card.suit, card=card)


def comeback(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find the winners' first point after they were furthest behind."""
    course = scoring.standings(state)
    if low := scoring.low_point(course):
        turn = next(at.trick for at in course[low.trick :] if at.points > low.points)
        yield won_trick(Kind.COMEBACK, 65, state, rounds[turn])._replace(
            number=course[-1].points - low.points, total=len(course) - turn
        )


def lead_lost(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find a suit that led by two or more long before the end, and never scored again."""
    final = state.scores
    for number, trick in enumerate(state.tricks):
        suit = trick.winner.card.suit
        scores = scores_after(state.tricks[: number + 1], state.table.suits)
        second = max(points for other, points in scores.items() if other != suit)
        is_last_point = scores[suit] == final[suit] and len(state.tricks) - number > 4
        if suit != state.winner and is_last_point and scores[suit] - second >= 2:
            yield Highlight(
                Kind.LEAD_LOST, 50, rounds[number], suit=suit, number=scores[suit], total=second
            )


def streak(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    for run in scoring.long_runs(state):
        weight = min(12 * run.length, 60)
        yield won_trick(Kind.STREAK, weight, state, rounds[run.last])._replace(number=run.length)


def decider(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find the trick that gave the winners the lead for good, unless it came early or they ran
    away.
    """
    course = scoring.standings(state)
    ahead = scoring.ahead_for_good(course)
    if not ahead or 3 * ahead.trick < len(course) or scoring.is_runaway(course):
        return
    trick = rounds[ahead.trick]
    weight = 90 if ahead.trick == len(course) - 1 else 25 + 45 * ahead.trick // len(course)
    team = state.teams[state.tricks[ahead.trick].winner.seat]
    if team != state.winner:
        # Any card of a suit scores for it, so this is common, and gives way to what is rare.
        yield won_trick(Kind.DECISIVE_OWN_GOAL, weight - 25, state, trick)._replace(rival=team)
    else:
        yield won_trick(
            Kind.DECISIVE_WAR if trick.rank else Kind.DECISIVE_CARD, weight, state, trick
        )


def clincher(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find the winners' point that left the last tricks with nothing to decide."""
    safe = scoring.out_of_reach(scoring.standings(state))
    if not safe or state.tricks[safe.trick].winner.card.suit != state.winner:
        return
    if (left := len(state.tricks) - 1 - safe.trick) >= 2:
        yield won_trick(Kind.CLINCHER, 40, state, rounds[safe.trick])._replace(number=left)


def near_miss(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find a card that lost the last trick's war, where winning would have forced a final war."""
    last = rounds[len(state.tricks) - 1]
    before = scores_after(state.tricks[:-1], state.table.suits)
    if len(state.leading_suits) > 1 or not state.winner:
        return
    for seat in last.starters:
        card = last.cards[seat]
        is_one_behind = before[card.suit] + 1 == before[state.winner]
        if is_one_behind and card.suit != state.tricks[-1].winner.card.suit:
            yield Highlight(Kind.NEAR_MISS, 56, last, suit=card.suit, card=card)


def top_scorer(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find a winner who played most of their team's winning cards."""
    if state.table.team_size == 1 or not state.winner:
        return
    points = state.scores[state.winner]
    for seat in (seat for seat, team in enumerate(state.teams) if team == state.winner):
        won = [
            rounds[number]
            for number, trick in enumerate(state.tricks)
            if (trick.winner.seat, trick.winner.card.suit) == (seat, state.winner)
        ]
        if len(won) >= 3 and 2 * len(won) > points:
            deeds = tuple(trick.played[seat] for trick in won)
            for trick in won[-3:]:
                told = won_trick(Kind.TOP_SCORER, 38, state, trick)
                yield told._replace(deeds=deeds, number=len(won), total=points)


def equaliser(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find a last trick that took its suit into the final war."""
    level = state.leading_suits
    seat, card = state.tricks[-1].winner
    if len(level) > 1 and card.suit in level:
        told = won_trick(Kind.EQUALISER, 58, state, rounds[len(state.tricks) - 1])
        yield told if state.teams[seat] == card.suit else told._replace(rival=state.teams[seat])


def final_war(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    war = rounds.get(len(state.tricks))
    if not (war and state.winner):
        return
    told = Highlight(Kind.FINAL_STAND, 95, war, suit=state.winner)
    if not war.crowning:
        yield told._replace(deeds=tuple(Deed(seat, war.last_move) for seat in war.survivors))
    elif (team := state.teams[war.crowning.deed.seat]) == state.winner:
        yield told._replace(kind=Kind.FINAL_CROWN, deeds=(war.crowning.deed,))
    else:
        yield told._replace(kind=Kind.GAME_GIVEN_AWAY, deeds=(war.crowning.deed,), rival=team)
