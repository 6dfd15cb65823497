"""Whole games, written trick by trick.

A trick is its cards by seat, and after a colon its war: throws, and `>N` for a choice of seat N,
split by commas. A word of suits, such as `SSH`, is plain tricks, each won by a seat of that suit.
"""

from games.rules.cards import CARDS
from games.rules.engine import apply, waiting
from games.rules.moves import Action, SeatMove
from games.selectors.log import LoggedEvent
from tests.rules.positions import holding


def written(*tricks, teams="SHDC", final_war=""):
    """The finished state, and its log."""
    parts = [trick.partition(":") for word in tricks for trick in _spelled_out(word, teams)]
    rows = [cards.split() for cards, _colon, _war in parts]
    state = holding("|".join(map(" ".join, zip(*rows, strict=True))), teams=teams).state
    log = []

    def make(seat, action, value):
        nonlocal state
        move = log[-1].move + 1 if log else 0
        trick = len(state.tricks)
        state, events = apply(state, SeatMove(seat, action, value))
        log.extend(LoggedEvent(move, trick, event) for event in events)

    def fight(war):
        for step in filter(None, map(str.strip, war.split(","))):
            asked = waiting(state)
            if step.startswith(">"):
                make(asked[0].seat, asked[0].action, int(step[1:]))
            else:
                for decision, roll in zip(asked, step.split(), strict=True):
                    make(decision.seat, Action.ROLL, tuple(map(int, roll)))

    for row, (_cards, _colon, war) in zip(rows, parts, strict=True):
        for seat in state.yet_to_play:
            make(seat, Action.PLAY, CARDS[row[seat]])
        fight(war)
    fight(final_war)
    assert state.winner
    return state, log


def _spelled_out(word, teams):
    if " " in word:
        return [word]
    return [
        " ".join(
            f"{'Q' if seat == teams.index(suit) else seat + 2}{team}"
            for seat, team in enumerate(teams)
        )
        for suit in word
    ]
