"""The race for points: what a suit still needs in order to win."""

from collections.abc import Mapping


def best_rival_score(scores: Mapping[str, int], suit: str) -> int:
    return max(points for rival, points in scores.items() if rival != suit)


def tricks_needed(scores: Mapping[str, int], suit: str, tricks_left: int) -> int:
    """How many of the tricks left make a suit sure to win, whoever takes the rest."""
    gap = best_rival_score(scores, suit) - scores[suit]
    return max((gap + tricks_left) // 2 + 1, 0)


def can_draw_level(scores: Mapping[str, int], suit: str, tricks_left: int) -> bool:
    return scores[suit] + tricks_left >= best_rival_score(scores, suit)


def is_lead_shared(scores: Mapping[str, int]) -> bool:
    points = list(scores.values())
    return points.count(max(points)) > 1
