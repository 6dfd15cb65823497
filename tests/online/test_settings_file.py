"""What the host has chosen is kept in one file, and the environment wins over it."""

import re
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment, settings_file
from tests.support.site import ROOT

ONLINE = {environment.ONLINE: "1"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / settings_file.FILE_NAME


@pytest.mark.parametrize(
    "written",
    [
        "CONTACT=Åse = host # 1\nPORT=8001",
        "\ufeffCONTACT=Åse = host # 1\r\n\r\nPORT=8001\r\n",
        "  # mine\nexport contact = 'Åse = host # 1'\n\tPort= “8001” \nDEBUG=\n",
    ],
)
def test_the_file_is_read_as_it_was_meant(read, file, written):
    file.write_bytes(written.encode())
    assert (read()["CONTACT"], read()["PORT"]) == ("Åse = host # 1", 8001)
    assert (read(PORT="8002")["PORT"], read(PORT="")["PORT"]) == (8002, 8001)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (b"PORT=8001\nEMAIL_ULR=smtp://me:hunter2@host", "Line 2 of .*settings.env must be"),
        (b"hunter2", "Line 1 of"),
        (b"DATA_DIR=/tmp", "Line 1 of"),
        (b"PORT=hunter2", "PORT in .*settings.env must be a whole number"),
        ("CONTACT=Åse".encode("latin-1"), "saved as UTF-8"),
        ("PORT=8001".encode("utf-16"), "saved as UTF-8"),
    ],
)
def test_a_wrong_line_is_named_and_never_quoted(read, file, written, cause):
    file.write_bytes(written)
    with pytest.raises(ImproperlyConfigured, match=cause) as raised:
        read()
    assert "hunter2" not in str(raised.value)


def test_saving_keeps_the_other_lines_and_makes_the_file_private(file):
    file.write_text("# mine\nport = 8001\nCONTACT=Åse")
    settings_file.save(file.parent, {"PORT": "8002"})
    assert file.read_text() == "# mine\nCONTACT=Åse\nPORT=8002\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_only_a_site_that_is_online_goes_by_the_saved_address(read, file):
    file.write_text("ONLINE_URL=https://cards.example.org\nHOST=0.0.0.0")
    names = ("SITE_URL", "HOST", "TRUSTED_PROXIES", "FRIENDS_ONLY")
    assert list(map(read().get, names)) == ["http://localhost:8000", "0.0.0.0", 0, False]
    online = list(map(read(**ONLINE).get, names))
    assert online == ["https://cards.example.org", "127.0.0.1", 1, True]
    settings_file.save(file.parent, {"FRIENDS_ONLY": "no"})
    assert not read(**ONLINE)["FRIENDS_ONLY"]


def test_the_file_and_the_manual_know_every_setting():
    code = (ROOT / "config/settings.py").read_text() + (ROOT / "config/environment.py").read_text()
    in_code = set(re.findall(r'(?:env\.\w+|text|url|origin)\(\s*"([A-Z_]+)"', code))
    assert in_code - {"DATA_DIR", "XDG_DATA_HOME"} == set(settings_file.NAMES)
    manual = (ROOT / "docs/hosting.md").read_text()
    assert [name for name in settings_file.NAMES if f"`{name}`" not in manual] == []
