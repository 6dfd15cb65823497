import re

import pytest

from tests.support.site import ROOT

CSS = ROOT / "config" / "static" / "css"
SHEETS = {
    path.relative_to(CSS).as_posix(): re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
    for path in sorted(CSS.rglob("*.css"))
}
TOKENS = {"tokens.css", "table/tokens.css"}
EVERYTHING = "\n".join(SHEETS.values())
DRAWINGS = "\n".join(path.read_text() for path in (CSS.parent / "drawings").glob("*.svg"))
USED = set(re.findall(r"var\(\s*(--[\w-]+)", EVERYTHING + DRAWINGS))
COLOUR = re.compile(
    r"#[0-9a-f]{3,8}\b"
    r"|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color|light-dark)\("
    r"|(?<![\w-])(?:white|black|gr[ae]y|silver|red|green|blue|yellow|orange|gold|ivory)(?![\w-])",
    re.IGNORECASE,
)


def declared(css):
    return set(re.findall(r"(--[\w-]+)\s*:", css))


def test_the_site_sheet_imports_the_tokens_the_base_and_every_component():
    lines = SHEETS["site.css"].strip().splitlines()
    components = [name for name in SHEETS if name.startswith("components/")]
    imports = [f'@import url("{name}");' for name in ["tokens.css", "base.css", *components]]
    assert lines[:2] == imports[:2]
    assert sorted(lines) == sorted(imports)


def test_the_tables_sheet_imports_every_part_of_the_table():
    imports = [f'@import url("{name}");' for name in SHEETS if name.startswith("table/")]
    assert sorted(SHEETS["table.css"].strip().splitlines()) == sorted(imports)


@pytest.mark.parametrize("name", SHEETS)
def test_a_line_holds_at_most_one_declaration(name):
    assert re.findall(r"^.*[{;] *\S.*", SHEETS[name], re.MULTILINE) == []


@pytest.mark.parametrize("name", sorted(SHEETS.keys() - TOKENS))
def test_colours_are_written_only_in_the_tokens(name):
    values = re.findall(r":([^;{}]+)[;}]", SHEETS[name])
    assert [value for value in values if COLOUR.search(value)] == []


def test_every_variable_that_is_used_is_declared():
    assert USED - declared(EVERYTHING) == set()


@pytest.mark.parametrize("name", sorted(TOKENS))
def test_every_token_is_used(name):
    assert declared(SHEETS[name]) - USED == set()


def test_no_class_is_defined_both_for_the_table_and_for_the_site():
    def defined(folder):
        sheets = "\n".join(css for name, css in SHEETS.items() if name.startswith(folder))
        return set(re.findall(r"^\.([\w-]+)(?: \{|,)$", sheets, re.MULTILINE))

    assert defined("table/") & defined("components/") == set()
