"""What the templates' formatter can't see."""

import re

from tests.support.site import ROOT

LINES = [
    (f"{path.relative_to(ROOT)}:{number}", line)
    for path in sorted((ROOT / "templates").rglob("*.*"))
    for number, line in enumerate(path.read_text().splitlines(), 1)
]


def places_of(pattern):
    return [place for place, line in LINES if re.search(pattern, line)]


def test_at_most_one_line_in_fifty_is_over_120_characters():
    assert len(places_of(r".{121}")) <= len(LINES) / 50


def test_no_address_is_written_out_or_glued_together():
    assert places_of(r'(href|action|src|hx-get|hx-post)="(/|\{\{[^}]*\}\}[\w/])') == []


def test_nothing_is_read_by_its_position():
    assert places_of(r"(\{\{|\{%)[^}]*[a-z]\.\d") == []
