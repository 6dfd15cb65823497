"""Line charts, as coordinates for story/analysis.html."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

LEFT = 38
RIGHT = 326
TOP = 12
BOTTOM = 150
_GRID_LINES = 4
_MOST_TICKS = 12


class ChartLine(NamedTuple):
    name: str  # a suit
    points: str
    sign_x: int
    sign_y: int


class Chart(NamedTuple):
    lines: list[ChartLine]
    # The marks of the two axes, each as its position and its value.
    grid: list[tuple[int, int]]
    ticks: list[tuple[int, int]]


def line_chart(
    series: Mapping[str, Sequence[float]], scale: tuple[int, int] | None = None
) -> Chart:
    """Lay out a chart with a line for each series.

    `scale` is the lowest grid line and the step to the next. By default it is fitted to the values.
    """
    low, step = scale or _scale([value for line in series.values() for value in line])
    last = max(max(map(len, series.values())) - 1, 1)

    def y(value: float) -> int:
        return round(BOTTOM - (value - low) / (step * _GRID_LINES) * (BOTTOM - TOP))

    def x(index: int) -> int:
        return round(LEFT + index / last * (RIGHT - LEFT))

    lines = []
    ends = []
    for name, values in series.items():
        end = y(values[-1])
        ends.append(end)
        points = " ".join(f"{x(index)},{y(value)}" for index, value in enumerate(values))
        # The signs of lines that end level stand side by side.
        lines.append(ChartLine(name, points, RIGHT - 10 + 14 * ends.count(end), end - 6))
    levels = range(low, low + step * _GRID_LINES + 1, step)
    indexes = range(0, last + 1, ceil(last / _MOST_TICKS))
    return Chart(
        lines=lines,
        grid=[(y(level), level) for level in levels],
        ticks=[(x(index), index) for index in indexes],
    )


def _scale(values: Sequence[float]) -> tuple[int, int]:
    """The lowest grid line, and the smallest round step between lines that fits all the values."""
    for step in (digit * 10**power for power in count() for digit in (1, 2, 3, 5)):
        low = int(min(values) // step * step)
        if max(values) <= low + step * _GRID_LINES:
            break
    return low, step
