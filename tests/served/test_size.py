"""What grows with use is streamed, and says how far it has come."""

import json
from zipfile import ZipFile

import pytest
import requests

pytestmark = pytest.mark.served


def tables_in(backup):
    with ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {table: archive.read(f"{table}.jsonl") for table in tables}


def test_much_data_is_downloaded_as_it_is_made(site):
    session = site.call("tests.served.inside:talk_a_lot", 2001)
    answer = requests.get(
        site.start("web").url + "/me/data.json", cookies={"partners_session": session}
    )
    assert answer.headers["Transfer-Encoding"] == "chunked"
    data = answer.json()
    assert [message["text"] for message in data["messages"]] == list(map(str, range(2001)))
    assert data["games"][0]["record"]["moves"]


@pytest.mark.stack
def test_a_large_restore_shows_its_progress_and_changes_no_value(site):
    site.override(ROWS_BETWEEN_REPORTS=1000).call("tests.served.inside:talk_a_lot", 2001)
    site.run("backup", "before.zip")
    assert "2,000 of 2," in site.run("restore", "before.zip", "--overwrite").stderr
    site.run("backup", "after.zip")
    assert tables_in(site.folder / "after.zip") == tables_in(site.folder / "before.zip")
