from django.utils import translation
from django.utils.safestring import mark_safe

from games.templatetags.drawn import drawn, drawn_each


def test_a_part_is_remembered_by_language_and_by_whether_its_text_is_safe():
    assert "<x>" in drawn("table/tools.html", here=mark_safe("<x>"))
    assert "<x>" not in drawn("table/tools.html", here="<x>")
    assert "Table options" in drawn_each("table/tools.html", here=["/g/"])
    with translation.override("nb"):
        assert "Table options" not in drawn_each("table/tools.html", here=["/g/"])
