"""Line charts, as coordinates for history/chart.html."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

LEFT = 38
RIGHT = 326
TOP = 12
BOTTOM = 150
_GRID_LINES = 4


def chart(series: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    values = [value for line in series.values() for value in line]
    for step in (digit * 10**power for power in count() for digit in (1, 2, 3, 5)):
        low = int(min(values) // step * step)
        if max(values) <= low + step * _GRID_LINES:
            break
    last = max(max(map(len, series.values())) - 1, 1)

    def y(value: float) -> int:
        return round(BOTTOM - (value - low) / (step * _GRID_LINES) * (BOTTOM - TOP))

    def x(index: int) -> int:
        return round(LEFT + index / last * (RIGHT - LEFT))

    lines = []
    ends = []
    for name, line in series.items():
        ends.append(y(line[-1]))
        lines.append(
            {
                "name": name,
                "points": " ".join(f"{x(index)},{y(value)}" for index, value in enumerate(line)),
                # The signs of lines that end level stand side by side.
                "sign_x": RIGHT - 10 + 14 * ends.count(ends[-1]),
                "sign_y": ends[-1] - 6,
            }
        )
    return {
        "lines": lines,
        "grid": [(y(low + n * step), low + n * step) for n in range(_GRID_LINES + 1)],
        "ticks": [(x(index), index) for index in range(0, last + 1, -(-last // 12))],
    }
