"""A stored analysis, for tests of its pages that need no playouts."""

from games.models import Analysis
from games.selectors.state import deal_of, seats_of
from games.services.story.analysis import analyse_next
from games.story.findings import Finding


def store_analysis(game, *differences):
    """The winners' chance leaps in trick 3, and the host's first cards cost these amounts."""
    suits = game.table.suits
    even = dict.fromkeys(suits, 1 / len(suits))
    won = {suit: float(suit == game.winner) for suit in suits}
    held = [str(card) for card in deal_of(game, seats_of(game)).hands[0]]
    findings = []
    for move, difference in zip(
        game.moves.filter(seat=0, action="play"), differences, strict=False
    ):
        held.remove(move.value)
        advice = next(card for card in held if card != move.value)
        found = Finding(move.index, advice, advice, 0.25, 0.25 + difference, 0.01, agreed=False)
        findings.append(found._asdict())
    stored = {
        "state": Analysis.State.DONE,
        "chances": [even] * 3 + [won] * (game.table.tricks - 2),
        "reviews": {"0": findings},
    }
    Analysis.objects.update_or_create(game=game, defaults=stored)
    return [Finding(**found) for found in findings]


def work_off():
    while analyse_next():
        pass
